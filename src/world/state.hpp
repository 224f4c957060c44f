#pragma once

#include "myriad/world.hpp"
#include "scene/bodies.hpp"
#include "world/layout.hpp"

namespace myriad {

/// A world's systems and its clock.
struct World::State {
  /// Seeds the scene, or else takes up what was `saved`.
  State(const Device& device, Scene description, const system::RecordSource* saved = nullptr);
  /// Goes on from `elder` in a scene that has more.
  State(const State& elder, Scene description);

  /// Returns whether the goal's time was reached.
  bool advance(const system::Goal& goal);
  /// Collects what was recorded. Throws after a blow-up, or a step that failed half done.
  void require_sound_state();
  void require_future(double later) const;
  void require_recordable(const WGPUCommandEncoderImpl* encoder) const;
  void collect_recording();
  double time() const { return recorded_to.value_or(clock.time); }

  std::shared_ptr<gpu::Context> context;
  Scene scene;  ///< As it has been steered
  world::Layout layout;
  myriad::scene::BodyNumbers body_numbers{layout.scene};
  system::Clock clock;
  system::Systems systems;
  system::Contents contents;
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
  static void succeed(std::unique_ptr<State>& elder, std::unique_ptr<State> heir);

 private:
  void start_systems();
  bool lead(const system::Goal& goal);

  system::System* leader_ = nullptr;
  std::vector<system::System*> followers_;
};

}  // namespace myriad
