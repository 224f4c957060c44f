#include "io/output/frame_writer.hpp"

#include <cmath>
#include <format>

#include "io/output/folder.hpp"
#include "io/output/png.hpp"
#include "myriad/error.hpp"

namespace myriad::io {
namespace {

constexpr std::size_t queue_bytes = std::size_t{256} << 20;
constexpr std::size_t particles_per_job = std::size_t{1} << 16;

/// Whether rounding to float could move a particle by more than a hundredth of the spacing.
bool needs_double_positions(const Scene& scene) {
  double farthest = 0;
  for (std::size_t axis = 0; axis < 3; axis += scene.simulation.dimensions == 2 ? 2 : 1)
    farthest = std::max({farthest, std::abs(scene.domain.min[axis]), std::abs(scene.domain.max[axis])});
  return farthest * 0x1p-24 > scene.fluid.spacing / 100;
}

}  // namespace

FrameWriter::FrameWriter(const Scene& scene, const std::filesystem::path& output_folder)
    : folder_(output_folder / frames_name),
      layout_{.ids = scene.output.ids, .double_positions = needs_double_positions(scene)},
      queue_(queue_bytes) {
  for (const FrameFormat format : {FrameFormat::ply, FrameFormat::vtk})
    if (std::ranges::count(scene.output.formats, format) > 0) particle_formats_.push_back(format);
}

void FrameWriter::begin_particles(std::uint64_t count) {
  queue_.push(0, [this, count] { open_files(count); });
}

void FrameWriter::add_particles(std::span<const FluidParticle> block) {
  for (std::size_t first = 0; first < block.size(); first += particles_per_job) {
    const auto part = block.subspan(first, std::min(particles_per_job, block.size() - first));
    queue_.push(part.size_bytes(), [this, copy = std::vector(part.begin(), part.end())] {
      for (const auto& file : files_) file->write(particles_written_, copy);
      particles_written_ += copy.size();
    });
  }
}

void FrameWriter::add_picture(Image image) {
  const std::size_t bytes = image.rgba.size();
  queue_.push(bytes, [this, picture = std::move(image)] {
    write_png(folder_ / frame_name(FrameFormat::png, frames_written_), picture);
  });
}

void FrameWriter::end_frame(double time) {
  queue_.push(0, [this, time] { commit_files(time); });
}

void FrameWriter::wait() {
  queue_.wait();
  files_.clear();
}

void FrameWriter::finish() {
  wait();
  check();
}

void FrameWriter::open_files(std::uint64_t count) {
  layout_.particles = count;
  particles_written_ = 0;
  for (const FrameFormat format : particle_formats_) {
    const auto open = format == FrameFormat::ply ? open_ply : open_vtk;
    files_.push_back(open(folder_ / frame_name(format, frames_written_), layout_));
  }
}

void FrameWriter::commit_files(double time) {
  if (particles_written_ != layout_.particles)
    throw OutputError(std::format("frame {} should have {} particles, but got {}", frames_written_.load(),
                                  layout_.particles, particles_written_));
  for (const auto& file : files_) file->commit();
  files_.clear();
  for (const FrameFormat format : particle_formats_) {
    Series& series = series_.try_emplace(format, folder_ / series_name(format)).first->second;
    series.add(frame_name(format, frames_written_), time);
  }
  ++frames_written_;
}

}  // namespace myriad::io
