#include "io/output/folder.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <format>
#include <vector>

#include "io/output/file.hpp"
#include "myriad/error.hpp"

namespace myriad::io {
namespace {

namespace fs = std::filesystem;

std::string_view extension(FrameFormat format) {
  if (format == FrameFormat::png) return "png";
  return format == FrameFormat::ply ? "ply" : "vtk";
}

std::string_view stem(Matter matter) {
  return matter == Matter::fluid ? "fluid" : "particles";
}

bool is_summary(std::string_view name) {
  return name == report_name || name == probes_name || name == checkpoint_name;
}

// 0 for a name without one.
std::uint64_t frame_index(std::string_view name) {
  const std::string_view number = name.substr(name.find('_') + 1);
  std::uint64_t index = 0;
  std::from_chars(number.data(), number.data() + number.size(), index);
  return index;
}

bool is_frame_or_series(std::string_view name) {
  const std::uint64_t index = frame_index(name);
  for (const FrameFormat format : {FrameFormat::ply, FrameFormat::vtk}) {
    for (const Matter matter : {Matter::fluid, Matter::plain})
      if (name == frame_name(format, index, matter) || name == series_name(format, matter)) return true;
  }
  return name == frame_name(FrameFormat::png, index);
}

void collect(const fs::path& folder, bool (*is_ours)(std::string_view), std::vector<fs::path>& files) {
  if (!fs::is_directory(folder)) return;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    std::string name = entry.path().filename().string();
    if (name.ends_with(unfinished_suffix)) name.resize(name.size() - unfinished_suffix.size());
    if (is_ours(name)) files.push_back(entry.path());
  }
}

std::vector<fs::path> files_of_run(const fs::path& folder) {
  std::vector<fs::path> files;
  collect(folder, is_summary, files);
  // The checkpoint goes first, so that it never outlasts the frames that it counts on.
  std::ranges::sort(files);
  collect(folder / frames_name, is_frame_or_series, files);
  return files;
}

bool is_unfinished(const fs::path& file) {
  return file.extension() == unfinished_suffix;
}

std::string describe(const fs::filesystem_error& error) {
  return std::format("cannot use {} for output: {}", error.path1().string(), error.code().message());
}

}  // namespace

std::string frame_name(FrameFormat format, std::uint64_t index, Matter matter) {
  return std::format("{}_{:05}.{}", format == FrameFormat::png ? "view" : stem(matter), index,
                     extension(format));
}

std::string series_name(FrameFormat format, Matter matter) {
  return std::format("{}.{}.series", stem(matter), extension(format));
}

void check_folder(const fs::path& folder, bool overwrite) try {
  if (folder.empty()) throw InputError("the output folder's name is empty");
  if (fs::exists(folder) && !fs::is_directory(folder))
    throw InputError(std::format("cannot use {} for output: it is a file, not a folder", folder.string()));
  if (!overwrite && !std::ranges::all_of(files_of_run(folder), is_unfinished))
    throw InputError(std::format(
        "{} already holds a run; choose another folder, or pass --resume or --overwrite", folder.string()));
} catch (const fs::filesystem_error& error) {
  throw InputError(describe(error));
}

bool holds_a_bare_start(const fs::path& folder) try {
  const std::vector<fs::path> files = files_of_run(folder);
  return !files.empty() && std::ranges::all_of(files, is_unfinished);
} catch (const fs::filesystem_error& error) {
  throw InputError(describe(error));
}

void create_folder(const fs::path& folder, bool with_frames) try {
  fs::create_directories(with_frames ? folder / frames_name : folder);
} catch (const fs::filesystem_error& error) {
  if (error.code() == std::errc::no_space_on_device) throw OutputError(describe(error));
  throw InputError(describe(error));
}

void clear_folder(const fs::path& folder) try {
  for (const fs::path& file : files_of_run(folder)) fs::remove(file);
} catch (const fs::filesystem_error& error) {
  throw OutputError(describe(error));
}

void rewind_folder(const fs::path& folder, std::uint64_t frames) try {
  for (const fs::path& file : files_of_run(folder)) {
    const std::string name = file.filename().string();
    if (name == report_name || is_unfinished(file) || (!is_summary(name) && frame_index(name) >= frames))
      fs::remove(file);
  }
} catch (const fs::filesystem_error& error) {
  throw OutputError(describe(error));
}

}  // namespace myriad::io
