#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "io/output/particle_file.hpp"
#include "io/output/series.hpp"
#include "io/output/shared_queue.hpp"
#include "io/output/video.hpp"
#include "myriad/renderer.hpp"
#include "myriad/scene.hpp"
#include "ranks/communicator.hpp"

namespace myriad::io {

/// Whether rounding to float could move a particle by more than a hundredth of the spacing, or of the
/// thousandth of the domain that stands for it without fluid.
bool needs_double_positions(const Scene& scene);

/// Whether the fluid's frames tell each particle's material.
inline bool has_material_field(const Scene& scene) {
  return materials_of(scene).size() > 1;
}

/// Writes a scene's frames on another thread, holding a bounded amount of them in memory.
/// A failed write surfaces as an OutputError from a later call.
/// Each rank writes its own particles into the one file, and so all begin particles, end frames, keep up and
/// finish together. Only rank 0 is given surfaces and pictures.
class FrameWriter {
 public:
  static constexpr std::size_t least_queue_bytes = std::size_t{256} << 20;

  /// Throws an InputError if the scene wants a video, and none can be made. A call waits while `queue_bytes`
  /// are yet to be written.
  FrameWriter(const Scene& scene, const std::filesystem::path& output_folder,
              const RenderOptions& picture = {}, ranks::Communicator communicator = {},
              std::size_t queue_bytes = least_queue_bytes);

  /// Throws an InputError unless the video, if any, can go on after so many frames. Writes nothing.
  void resume_video(std::uint64_t frames);
  /// Before any frame: takes so many as written already, and lists them anew.
  void resume(const Scene& scene, std::uint64_t frames);

  bool takes_particles() const { return !particle_formats_.empty(); }

  /// `count` is of this rank.
  void begin_particles(std::uint64_t count, Matter matter = Matter::fluid);
  void add_particles(std::span<const FluidParticle> block);
  void add_particles(std::span<const PlainParticle> block);
  /// `decode` holds `bytes`, and is called on the writer's thread.
  void add_particles(std::size_t bytes, std::function<std::vector<FluidParticle>()> decode);
  void add_surface(SurfaceState surface);
  void add_picture(Image image);
  void end_frame(double time);

  /// For those who write other files of the frame.
  SharedQueue& queue() { return queue_; }

  /// To be called often. It throws if a write has failed, and lets the frames that all ranks have written
  /// appear.
  void keep_up() { queue_.keep_up(); }
  /// Waits until every frame is written, in the video too, and throws if a write has failed.
  void finish();
  /// After a failure: writes what it can without the other ranks, and drops a frame that was not ended.
  void salvage();
  std::uint64_t frames_written() const { return frames_written_; }

 private:
  /// This rank's stretch of the files of one kind of particle.
  struct Stretch;
  struct Frame {
    std::uint64_t number = 0;
    std::vector<std::string> stems{};
    std::vector<std::shared_ptr<Stretch>> stretches{};
  };

  FrameLayout layout_of(Matter matter, std::uint64_t particles) const;
  void commit(const Frame& frame, double time);

  ranks::Communicator communicator_;
  std::filesystem::path folder_;
  std::vector<FrameFormat> particle_formats_;
  bool writes_png_;
  FrameFields fields_;
  bool wide_plain_ids_;
  bool has_materials_;
  FrameLayout layout_;
  Frame frame_;  ///< That is being added to
  std::atomic<std::uint64_t> frames_written_ = 0;

  // These belong to the queue's thread.
  std::map<std::string, Series> series_;
  std::optional<Video> video_;

  SharedQueue queue_;  ///< Last, so that its jobs end before what they use
};

}  // namespace myriad::io
