#pragma once

#include <chrono>

#include "render/pointer_stirrer.hpp"

namespace myriad::viewer {

/// A world that keeps pace with the clock as far as it can, and its picture.
class Player {
 public:
  Player(Device device, Scene scene, const RenderOptions& size);

  /// Back to time zero, with the same camera and style.
  void reset();
  void set_paused(bool paused);
  bool is_paused() const { return is_paused_; }
  /// Pauses, and goes on to the next frame time.
  void step();
  /// Simulates at most `seconds`, and only for as long as the window stays lively.
  void advance(double seconds, bool times_stages);

  /// Dips into the water or grips the cloth that a pixel shows. False if it shows neither, or while paused.
  bool touch(double x, double y);
  void drag_to(double x, double y);
  void let_go();

  void resize(const RenderOptions& size) { renderer().resize(size); }
  /// After a failure, the last picture that was drawn.
  GpuImage draw();

  const Device& device() const { return device_; }
  const World& world() const { return live_->world; }
  Renderer& renderer() { return live_->renderer; }

  /// What the panel shows.
  struct Readings {
    Statistics statistics;
    double speed = 0;  ///< Simulated seconds per wall second
    std::vector<StageTime> step_stages;
    std::vector<StageTime> picture_stages;
    std::string failure;  ///< Of a simulation that cannot go on
  };
  const Readings& readings() const { return readings_; }

 private:
  struct Live {
    Live(const Device& device, const Scene& scene, const RenderOptions& size)
        : world(device, scene), renderer(world, size) {}

    World world;
    Renderer renderer;
  };

  void simulate(double until);
  void time_stages();

  Device device_;
  Scene scene_;
  std::unique_ptr<Live> live_;
  Readings readings_;
  bool is_paused_ = false;
  double stop_ = 0;  ///< s, up to which it goes on while paused
  double steps_per_frame_ = 1;
  std::chrono::steady_clock::time_point timed_at_;
  std::optional<render::PointerStirrer> pointer_stirrer_;
  std::optional<Grip> grip_;
  GpuImage picture_;
};

}  // namespace myriad::viewer
