#pragma once

// The names in an output folder, and which of them are a run's.

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "io/output/particle_file.hpp"

namespace myriad::io {

inline constexpr std::string_view report_name = "report.json";
inline constexpr std::string_view probes_name = "probes.csv";
inline constexpr std::string_view bodies_name = "bodies.csv";
inline constexpr std::string_view checkpoint_name = "checkpoint.myriad";
inline constexpr std::string_view video_name = "video.mp4";
/// These two are only ever unfinished files.
inline constexpr std::string_view video_stretch_name = "video.new.mp4";
inline constexpr std::string_view video_list_name = "video.list";
inline constexpr std::string_view frames_name = "frames";
inline constexpr std::string_view picture_stem = "view";

/// What its frames' names start with, as a solid's start with its name.
std::string_view stem_of(Matter matter);
std::string frame_name(std::string_view stem, FrameFormat format, std::uint64_t index);
std::string series_name(std::string_view stem, FrameFormat format);

/// Throws an InputError if the path cannot be a folder, or holds a run that may not be overwritten.
void check_folder(const std::filesystem::path& folder, bool overwrite);

/// The same for a run that would write a video. No other run touches one, since it may be the user's own.
void check_video(const std::filesystem::path& folder, bool overwrite);

/// Whether a run was killed there before it had finished any file.
bool holds_a_bare_start(const std::filesystem::path& folder);

void create_folder(const std::filesystem::path& folder, bool with_frames);

/// Removes an earlier run's files and no others.
void clear_folder(const std::filesystem::path& folder);

/// Removes what a run wrote after a checkpoint that had so many frames, and its report.
void rewind_folder(const std::filesystem::path& folder, std::uint64_t frames);

}  // namespace myriad::io
