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
  /// Goes on from `elder` in a scene that has more. The fluid's stepper has yet to take over.
  State(State& elder, Scene description, const world::WaterLayout::SeedSource& seed_source);

  /// Collects what was recorded. Throws after a blow-up, or a step that failed half done.
  void require_sound_state();
  void require_future(double later) const;
  void require_recordable(const WGPUCommandEncoderImpl* encoder) const;
  void collect_recording();
  /// A solid that blows up takes the water with it, and is then the one to name.
  void blaming_solids(const std::function<void()>& stepping) const;

  double time() const;
  std::uint64_t steps() const;
  /// Null without cloths and soft bodies.
  const deformable::Deformables* deformables() const;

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
  bool is_altered = false;  ///< Other than by stepping

  std::optional<double> recorded_to;  ///< s, if steps are in a caller's encoder
  std::uint64_t recordings = 0;
  gpu::Buffer receipt;  ///< Holds that count once the encoder has run

  /// Leads those who watch the world to its state, which additions replace.
  struct Latest {
    State* state;
    std::uint64_t edition;
  };
  std::shared_ptr<Latest> latest = std::make_shared<Latest>(this, 0);

 private:
  particles::Systems& make_plain(const particles::Model& model);
};

namespace world {
void load_plain(particles::Systems& plain, const RecordSource& source);
void load_solids(solids::Solids& solids, const RecordSource& source);
}  // namespace world

}  // namespace myriad
