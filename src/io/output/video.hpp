#pragma once

#include "io/output/subprocess.hpp"
#include "myriad/renderer.hpp"

namespace myriad::io {

/// Throws a SceneError unless the encoder can take pictures of this size. Without ffmpeg, OpenH264 is
/// assumed.
void require_video_size(const RenderOptions& size);

/// A run's video, encoded by ffmpeg. It grows by a stretch at each commit, and each stretch begins with a key
/// frame, so the file can be cut back to any commit without encoding anything again.
class Video {
 public:
  /// Writes nothing yet. Throws an InputError if there is no ffmpeg, or none that can encode this size.
  Video(std::filesystem::path output_folder, double fps, const RenderOptions& size);
  Video(const Video&) = delete;
  Video& operator=(const Video&) = delete;
  ~Video();

  /// Before any picture: goes on from the commit at which the file had so many frames. Throws an InputError
  /// if there is no file.
  void resume(std::uint64_t frames);
  void add(const Image& picture);
  /// Brings the file up to date with the pictures so far.
  void commit();

 private:
  std::vector<std::string> encoding_of(const Image& picture) const;
  /// Replaces the file, without encoding anything.
  void copy(const std::vector<std::string>& source) const;
  void replace_file_with(std::string_view name) const;
  void remove_scraps() const;

  std::filesystem::path folder_;
  double fps_;
  std::filesystem::path ffmpeg_;
  std::string encoder_;
  std::optional<Subprocess> stretch_;
  std::uint64_t resumed_frames_ = 0;  ///< Until the file has been cut back to them
  bool has_file_ = false;
  bool has_scraps_ = false;
};

}  // namespace myriad::io
