#include "io/output/frame_writer.hpp"

#include <fmt/format.h>
#include <cmath>
#include <numeric>

#include "geometry/points.hpp"
#include "io/output/folder.hpp"
#include "io/output/surface_file.hpp"
#include "io/output/whitewater_frames.hpp"
#include "myriad/error.hpp"
#include "myriad/png.hpp"
#include "scene/meshing.hpp"
#include "scene/names.hpp"

namespace myriad::io {
namespace {

constexpr std::size_t particles_per_job = std::size_t{1} << 16;

bool needs_wide_plain_ids(const Scene& scene) {
  const double duration = scene.simulation.duration;
  double most = 0;
  for (const ParticleVolume& volume : scene.particles)
    most = std::max(most, static_cast<double>(geometry::count_of(volume)) *
                              (1 + (volume.respawn ? duration / volume.motion.lifetime.value_or(1) : 0)));
  for (const Emitter& emitter : scene.emitters) most = std::max(most, emitter.rate * duration);
  return (most + 1) * static_cast<double>(scene.particles.size() + scene.emitters.size()) > 0x1p32;
}

}  // namespace

bool needs_double_positions(const Scene& scene) {
  double farthest = 0;
  double longest = 0;
  for (std::size_t axis = 0; axis < 3; axis += scene.simulation.dimensions == 2 ? 2 : 1) {
    farthest = std::max({farthest, std::abs(scene.domain.min[axis]), std::abs(scene.domain.max[axis])});
    longest = std::max(longest, scene.domain.max[axis] - scene.domain.min[axis]);
  }
  return farthest * 0x1p-24 > (scene.fluid.spacing > 0 ? scene.fluid.spacing : longest / 1000) / 100;
}

struct FrameWriter::Stretch {
  std::uint64_t all = 0;  ///< Particles of all ranks
  std::uint64_t next = 0;
  std::uint64_t end = 0;
  std::vector<std::unique_ptr<ParticleFile>> files{};
};

FrameWriter::FrameWriter(const Scene& scene, const std::filesystem::path& output_folder,
                         const RenderOptions& picture, ranks::Communicator communicator,
                         std::size_t queue_bytes)
    : communicator_(std::move(communicator)),
      folder_(output_folder / frames_name),
      writes_png_(std::ranges::count(scene.output.formats, FrameFormat::png) > 0),
      fields_(scene.output.fields),
      wide_plain_ids_(needs_wide_plain_ids(scene)),
      has_materials_(has_material_field(scene)),
      layout_{.ids = scene.output.ids,
              .double_positions = needs_double_positions(scene),
              .role = communicator_.is_root() ? FileRole::owner : FileRole::helper},
      queue_(communicator_, queue_bytes) {
  for (const FrameFormat format : {FrameFormat::ply, FrameFormat::vtk})
    if (std::ranges::count(scene.output.formats, format) > 0) particle_formats_.push_back(format);
  if (communicator_.is_root() && std::ranges::count(scene.output.formats, FrameFormat::mp4) > 0)
    video_.emplace(output_folder, scene.simulation.fps, picture);
}

void FrameWriter::resume_video(std::uint64_t frames) {
  if (video_) video_->resume(frames);
}

void FrameWriter::resume(const Scene& scene, std::uint64_t frames) {
  std::vector<std::string> stems = scene::surface_names(scene);
  if (scene.output.surface)
    for (const scene::MeshedLiquid& liquid : scene::meshed_liquids(scene)) stems.push_back(liquid.stem);
  if (has_fluid(scene) && scene.output.fluid) stems.emplace_back(stem_of(Matter::fluid));
  if (has_plain_particles(scene)) stems.emplace_back(stem_of(Matter::plain));
  if (scene.whitewater) stems.emplace_back(stem_of(Matter::whitewater));
  for (; frame_.number < frames; ++frame_.number)
    commit({frame_.number, stems}, static_cast<double>(frame_.number) / scene.simulation.fps);
}

FrameLayout FrameWriter::layout_of(Matter matter, std::uint64_t particles) const {
  FrameLayout layout = layout_;
  layout.fields = matter == Matter::fluid ? fields_ : FrameFields{fields_.velocity, false, false};
  layout.double_ids = matter == Matter::plain && wide_plain_ids_;
  layout.materials = matter == Matter::fluid && has_materials_;
  layout.particles = particles;
  return matter == Matter::whitewater ? with_whitewater_fields(layout) : layout;
}

void FrameWriter::begin_particles(std::uint64_t count, Matter matter) {
  const std::vector<std::uint64_t> counts = communicator_.all_gather(count);
  const std::uint64_t before = std::reduce(counts.begin(), counts.begin() + communicator_.rank());
  const auto stretch =
      std::make_shared<Stretch>(std::reduce(counts.begin(), counts.end()), before, before + count);
  frame_.stems.emplace_back(stem_of(matter));
  frame_.stretches.push_back(stretch);
  queue_.push_opening([this, stretch, matter, number = frame_.number] {
    for (const FrameFormat format : particle_formats_) {
      const auto open = format == FrameFormat::ply ? open_ply : open_vtk;
      stretch->files.push_back(
          open(folder_ / frame_name(stem_of(matter), format, number), layout_of(matter, stretch->all)));
    }
  });
}

void FrameWriter::add_particles(std::size_t bytes, std::function<std::vector<FluidParticle>()> decode) {
  queue_.push(bytes, [stretch = frame_.stretches.back(), decode = std::move(decode)] {
    const std::vector<FluidParticle> particles = decode();
    for (const auto& file : stretch->files) file->write(stretch->next, particles);
    stretch->next += particles.size();
  });
}

void FrameWriter::add_particles(std::span<const FluidParticle> block) {
  for (std::size_t first = 0; first < block.size(); first += particles_per_job) {
    const auto part = block.subspan(first, std::min(particles_per_job, block.size() - first));
    add_particles(part.size_bytes(),
                  [copy = std::vector(part.begin(), part.end())]() mutable { return std::move(copy); });
  }
}

void FrameWriter::add_particles(std::span<const PlainParticle> block) {
  std::vector<FluidParticle> widened;
  widened.reserve(block.size());
  for (const auto& [position, velocity, id] : block)
    widened.push_back({.position = position, .velocity = velocity, .id = id});
  add_particles(widened);
}

void FrameWriter::add_surface(SurfaceState surface) {
  const std::size_t bytes =
      std::span(surface.positions).size_bytes() + std::span(surface.velocities).size_bytes() +
      std::span(surface.normals).size_bytes() + std::span(surface.triangles).size_bytes();
  frame_.stems.push_back(surface.name);
  queue_.push(bytes, [this, number = frame_.number, solid = std::move(surface)] {
    for (const FrameFormat format : particle_formats_)
      write_surface(folder_ / frame_name(solid.name, format, number), format, solid,
                    layout_.double_positions);
  });
}

void FrameWriter::add_picture(Image image) {
  const std::size_t bytes = image.rgba.size();
  queue_.push(bytes, [this, number = frame_.number, picture = std::move(image)] {
    if (writes_png_) write_png(folder_ / frame_name(picture_stem, FrameFormat::png, number), picture);
    if (video_) video_->add(picture);
  });
}

void FrameWriter::end_frame(double time) {
  queue_.push_closing(
      [this, time, frame = std::exchange(frame_, {frame_.number + 1})] { commit(frame, time); });
}

void FrameWriter::finish() {
  queue_.flush();
  if (!video_) return;
  queue_.push(0, [this] { video_->commit(); });
  queue_.flush();  // No closing is left, so this needs no other rank.
}

void FrameWriter::salvage() {
  try {
    if (video_) queue_.push(0, [this] { video_->commit(); });
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): an earlier write failed, which has been told
  }
  queue_.drain();
  frame_ = {frame_.number};
}

void FrameWriter::commit(const Frame& frame, double time) {
  for (const auto& stretch : frame.stretches)
    if (stretch->next != stretch->end)
      throw OutputError(fmt::format("frame {} should have {} particles, but got {}", frame.number,
                                    stretch->all, stretch->all + stretch->next - stretch->end));
  for (const auto& stretch : frame.stretches)
    for (const auto& file : stretch->files) file->commit();
  if (communicator_.is_root()) {
    for (const std::string& stem : frame.stems) {
      for (const FrameFormat format : particle_formats_) {
        const std::string name = series_name(stem, format);
        series_.try_emplace(name, folder_ / name)
            .first->second.add(frame_name(stem, format, frame.number), time);
      }
    }
  }
  ++frames_written_;
}

}  // namespace myriad::io
