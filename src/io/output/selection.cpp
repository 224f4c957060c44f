#include "io/output/selection.hpp"

#include "io/output/whitewater_frames.hpp"
#include "scene/check_values.hpp"
#include "world/state.hpp"

namespace myriad::io {

// By their numbers, so that the same particles are in every frame. Compact fluid without ids has none.
template <class Particle>
void read_selected(const World& world, const std::function<void(std::span<const Particle>)>& receive) {
  constexpr bool is_fluid = std::is_same_v<Particle, FluidParticle>;
  constexpr bool is_plain = std::is_same_v<Particle, PlainParticle>;
  const Scene& scene = world.scene();
  const Output& output = scene.output;
  const std::vector<std::size_t> axes = scene::axes_of(scene);
  const bool has_ids = !is_fluid || output.ids || scene.simulation.precision == Precision::f32;
  const std::uint64_t sources =
      is_plain
          ? scene.particles.size() + std::ranges::count(scene.emitters, Emits::particles, &Emitter::emits)
          : 1;
  std::uint64_t seen = 0;
  const auto is_selected = [&](const Particle& particle) {
    if ((has_ids ? particle.id / sources : seen++) % output.every != 0) return false;
    return !output.region || std::ranges::all_of(axes, [&](std::size_t axis) {
      return particle.position[axis] >= output.region->min[axis] &&
             particle.position[axis] <= output.region->max[axis];
    });
  };
  const auto sift = [&](std::span<const Particle> block) {
    if (!output.region && output.every == 1) return receive(block);
    std::vector<Particle> selected;
    std::ranges::copy_if(block, std::back_inserter(selected), is_selected);
    return receive(selected);
  };
  if constexpr (is_fluid) {
    world.read_fluid(sift);
  } else if constexpr (is_plain) {
    world.read_particles(sift);
  } else {
    world.read_whitewater(sift);
  }
}

template <class Particle>
std::uint64_t count_selected(const World& world) {
  const Output& output = world.scene().output;
  if (output.region || output.every > 1) {
    std::uint64_t count = 0;
    read_selected<Particle>(world, [&](std::span<const Particle> block) { count += block.size(); });
    return count;
  }
  const Statistics statistics = world.statistics();
  if (std::is_same_v<Particle, FluidParticle>) return statistics.own_fluid_particles;
  return std::is_same_v<Particle, PlainParticle> ? statistics.own_plain_particles : statistics.own_whitewater;
}

template void read_selected(const World&, const std::function<void(std::span<const FluidParticle>)>&);
template void read_selected(const World&, const std::function<void(std::span<const PlainParticle>)>&);
template void read_selected(const World&, const std::function<void(std::span<const WhitewaterParticle>)>&);
template std::uint64_t count_selected<FluidParticle>(const World&);
template std::uint64_t count_selected<PlainParticle>(const World&);
template std::uint64_t count_selected<WhitewaterParticle>(const World&);

void add_selected(const World& world, Matter matter, FrameWriter& frames) {
  const auto add = [&]<class Particle>(Particle /*kind*/) {
    frames.begin_particles(count_selected<Particle>(world), matter);
    read_selected<Particle>(world, [&](std::span<const Particle> block) {
      if constexpr (std::is_same_v<Particle, WhitewaterParticle>) {
        frames.add_particles(as_fluid(block));
      } else {
        frames.add_particles(block);
      }
    });
  };
  const Output& output = world.scene().output;
  if (matter == Matter::fluid && !output.region && output.every == 1) {
    // With nothing to select, even the decoding can be left to the writer's thread.
    frames.begin_particles(count_selected<FluidParticle>(world), matter);
    world.state().contents.liquid->copy_fluid(
        [&](system::Liquid::Copy copy) { frames.add_particles(copy.bytes, std::move(copy.decode)); });
    return;
  }
  if (matter == Matter::fluid) add(FluidParticle{});
  if (matter == Matter::plain) add(PlainParticle{});
  if (matter == Matter::whitewater) add(WhitewaterParticle{});
}

}  // namespace myriad::io
