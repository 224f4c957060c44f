#pragma once

#include "myriad/world.hpp"
#include "particles/systems.hpp"
#include "world/dry_stepper.hpp"
#include "world/layout.hpp"
#include "world/water.hpp"

namespace myriad {

/// The fluid and the plain particles do not act on each other, and each take their own steps. The solids
/// take the fluid's. The world's time and steps are those of `water`, else of `dry`, else of `plain`.
struct World::State {
  /// Seeds the scene, or else takes up what was `saved` with that sound speed.
  State(Device on, Scene description, const world::RecordSource* saved = nullptr, double sound_speed = 0);

  /// Throws after a blow-up, or a step that failed half done.
  void require_sound_state() const;

  /// Of the fluid, or else of the solids. Returns whether `time` was reached.
  bool advance_leader(double time, std::uint64_t last_step);

  Device device;
  std::shared_ptr<gpu::Context> context;
  Scene scene;
  world::Layout layout;
  std::optional<solids::Solids> solids;
  std::optional<world::DryStepper> dry;
  std::optional<world::Water> water;
  std::optional<particles::Systems> plain;
  double wall_seconds = 0;
};

namespace world {
void load_plain(particles::Systems& plain, const RecordSource& source);
void load_solids(solids::Solids& solids, const RecordSource& source);
}  // namespace world

}  // namespace myriad
