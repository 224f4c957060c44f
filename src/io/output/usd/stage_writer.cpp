#include "io/output/usd/stage_writer.hpp"

#include <fmt/format.h>
#include <numeric>

#include "io/output/folder.hpp"
#include "io/output/usd/clouds.hpp"
#include "io/output/usd/liquid.hpp"
#include "io/output/usd/root_layer.hpp"
#include "io/output/usd/solid_values.hpp"
#include "myriad/error.hpp"

namespace myriad::io::usd {
namespace {

constexpr std::size_t particles_per_job = std::size_t{1} << 16;

std::size_t held_bytes(const std::vector<SurfaceState>& surfaces) {
  std::size_t bytes = 0;
  for (const SurfaceState& surface : surfaces)
    bytes += bytes_of(surface.positions).size() + bytes_of(surface.velocities).size() +
             bytes_of(surface.triangles).size() + bytes_of(surface.uvs).size() +
             bytes_of(surface.normals).size();
  return bytes;
}

std::size_t held_bytes(const SolidStates& solids) {
  return bytes_of(solids.bodies).size() + held_bytes(solids.deformables) + held_bytes(solids.rigid_surfaces);
}

template <class Particle>
std::optional<double> width_of(const Prims& prims) {
  if (cloud_prim<Particle>() == fluid_prim) return prims.fluid_width;
  return cloud_prim<Particle>() == plain_prim ? prims.plain_width : prims.whitewater_width;
}

}  // namespace

/// The jobs change only `root`, and what add_shapes() completes of the prims.
struct StageWriter::Files {
  std::filesystem::path folder;
  Scene scene;
  Prims prims;
  std::optional<RootLayer> root{};

  template <class Particle>
  void declare_cloud(Layer& layer) const {
    if (!width_of<Particle>(prims)) return;
    layer.declare(cloud_prim<Particle>(), attribute::extent);
    each_column<Particle>(scene.output, prims, [&](const Attribute& column, const auto& /*value_of*/) {
      layer.declare(cloud_prim<Particle>(), column);
    });
  }

  void declare_clips(Layer& layer) const {
    declare_cloud<FluidParticle>(layer);
    declare_cloud<PlainParticle>(layer);
    declare_cloud<WhitewaterParticle>(layer);
    for (const SolidPrim& prim : prims.solids)
      for (const Attribute& varying : varying_attributes(prim)) layer.declare(prim.path(), varying);
  }

  // A manifest spares a reader from opening every clip to learn what they hold.
  void write_fixed_layers(const SolidStates& solids) {
    Layer manifest(folder / frames_name / manifest_name(clip_stem));
    declare_clips(manifest);
    manifest.commit();
    Layer shapes(folder / frames_name / shapes_name);
    declare_clips(shapes);
    if (!prims.liquids.empty()) {
      Layer liquid_manifest(folder / frames_name / manifest_name(liquid_clip_stem));
      for (Layer* layer : {&liquid_manifest, &shapes})
        for (const LiquidPrim& prim : prims.liquids)
          for (const Attribute& varying : liquid_attributes) layer->declare(prim.path(), varying);
      liquid_manifest.commit();
    }
    add_shapes(shapes, prims, scene, solids);
    shapes.commit();
  }
};

/// One frame's layer. Rank 0 may close it after it has opened the next.
struct StageWriter::Clip {
  std::optional<Layer> opened;

  Layer& layer() {
    if (!opened) throw OutputError("no frame of the stage was begun");
    return *opened;
  }
};

StageWriter::StageWriter(FrameWriter& frames, ranks::Communicator communicator,
                         const std::filesystem::path& output_folder, const Scene& scene, Prims prims)
    : queue_(&frames.queue()),
      communicator_(std::move(communicator)),
      files_(std::make_shared<Files>(output_folder, scene, std::move(prims))),
      clip_(std::make_shared<Clip>()) {}

const Prims& StageWriter::prims() const {
  return files_->prims;
}

void StageWriter::start(std::uint64_t frames, SolidStates solids, const RenderOptions& picture) {
  frames_ = frames;
  if (!communicator_.is_root()) return;
  queue_->push(0, [files = files_, frames, first = std::move(solids), picture] {
    files->write_fixed_layers(first);
    files->root.emplace(files->scene, files->prims, picture).write(files->folder, frames);
  });
}

void StageWriter::begin_frame() {
  queue_->push_opening(
      [clip = clip_, path = files_->folder / frames_name / frame_name(clip_stem, FrameFormat::usd, frames_),
       role = communicator_.is_root() ? FileRole::owner : FileRole::helper] {
        clip->opened.emplace(path, role);
      });
}

template <class Particle>
void StageWriter::add_particles(std::uint64_t count, const ParticleReader<Particle>& read) {
  static constexpr std::string_view prim = cloud_prim<Particle>();
  const Output& output = files_->scene.output;
  const std::vector<std::uint64_t> counts = communicator_.all_gather(count);
  const std::uint64_t all = std::reduce(counts.begin(), counts.end());
  const std::uint64_t before = std::reduce(counts.begin(), counts.begin() + communicator_.rank());
  each_column<Particle>(output, prims(), [&](const Attribute& column, const auto& value_of) {
    const std::uint64_t size = sizeof(value_of(Particle{}));
    queue_->push(0, [=, clip = clip_] { clip->layer().reserve(prim, column, all * size, before * size); });
  });

  Bounds bounds;
  std::uint64_t seen = 0;
  const auto add_part = [&](std::span<const Particle> part) {
    each_column<Particle>(output, prims(), [&](const Attribute& column, const auto& value_of) {
      std::vector<decltype(value_of(Particle{}))> values(part.size());
      std::ranges::transform(part, values.begin(), value_of);
      if constexpr (std::is_same_v<decltype(values), std::vector<Float3>>)
        if (column.name == attribute::points.name) bounds.add(values);
      const std::size_t bytes = bytes_of(values).size();
      queue_->push(bytes, [clip = clip_, column, held = std::move(values)] {
        clip->layer().append(prim, column, bytes_of(held));
      });
    });
  };
  read([&](std::span<const Particle> block) {
    seen += block.size();
    for (std::size_t first = 0; first < block.size(); first += particles_per_job)
      add_part(block.subspan(first, std::min(particles_per_job, block.size() - first)));
  });
  if (seen != count)
    throw OutputError(fmt::format("{} should have {} particles, but got {}", prim, count, seen));

  for (const Bounds& other : communicator_.all_gather(bounds)) bounds.add(other);
  const auto extent = bounds.extent(width_of<Particle>(prims()).value_or(0) / 2);
  queue_->push(0, [clip = clip_, extent, is_owner = communicator_.is_root()] {
    clip->layer().reserve(prim, attribute::extent, sizeof extent, 0);
    if (is_owner) clip->layer().append(prim, attribute::extent, bytes_of(extent));
  });
}

template void StageWriter::add_particles(std::uint64_t, const ParticleReader<FluidParticle>&);
template void StageWriter::add_particles(std::uint64_t, const ParticleReader<PlainParticle>&);
template void StageWriter::add_particles(std::uint64_t, const ParticleReader<WhitewaterParticle>&);

void StageWriter::add_liquids(std::vector<SurfaceState> meshes) {
  const std::size_t bytes = held_bytes(meshes);
  queue_->push(bytes, [files = files_, number = frames_, held = std::move(meshes)] {
    write_liquids(files->folder, files->scene, number, held);
  });
}

void StageWriter::add_solids(SolidStates solids) {
  const std::size_t bytes = held_bytes(solids);
  queue_->push(bytes, [files = files_, clip = clip_, held = std::move(solids)] {
    add_states(clip->layer(), files->prims, held);
  });
}

void StageWriter::end_frame() {
  queue_->push_closing(
      [files = files_, clip = std::exchange(clip_, std::make_shared<Clip>()), number = frames_++] {
        clip->layer().commit(number);
        clip->opened.reset();
        if (files->root) files->root->write(files->folder, number + 1);
      });
}

}  // namespace myriad::io::usd
