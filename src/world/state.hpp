#pragma once

#include "myriad/world.hpp"
#include "particles/systems.hpp"
#include "world/layout.hpp"
#include "world/water.hpp"

namespace myriad {

/// The fluid and the plain particles do not act on each other, and each take their own steps. Where there is
/// fluid, the world's time and steps are the fluid's.
struct World::State {
  /// Seeds the scene, or else takes up what was `saved` with that sound speed.
  State(const Device& device, Scene description, const world::RecordSource* saved = nullptr,
        double sound_speed = 0);

  /// Throws after a blow-up, or a step that failed half done.
  void require_sound_state() const;

  std::shared_ptr<gpu::Context> context;
  Scene scene;
  world::Layout layout;
  std::optional<world::Water> water;
  std::optional<particles::Systems> plain;
  double wall_seconds = 0;
};

namespace world {
void load_plain(particles::Systems& plain, const RecordSource& source);
}

}  // namespace myriad
