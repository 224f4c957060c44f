#pragma once

#include <string>

#include "fluid/layout.hpp"
#include "fluid/solid_stepper.hpp"
#include "fluid/solver.hpp"
#include "geometry/acceleration.hpp"

namespace myriad::fluid {

/// Keeps the fluid's particles, and runs the solver's phases on them. The GPU chooses the length of each
/// step. There are two, with the same results: one for f32 that stays on the GPU, and one for pages.
class Stepper {
 public:
  struct Setup {
    const system::Setting* setting;
    const Layout* layout;
    const ModelBuffers* constants;
    system::Clock* clock;
    space::Phases last_phases;  ///< They follow the solver's, and only look at the particles
    /// Queues work with the clock's bindings, once the solids have taken the step too.
    std::function<void(const gpu::Bindings& shared)> after_step;
  };

  Stepper(const Stepper&) = delete;
  Stepper& operator=(const Stepper&) = delete;
  virtual ~Stepper() = default;

  /// See System::lead. Only a resident stepper can be recorded.
  bool advance(const system::Goal& goal);
  /// See System::request_status.
  void request_status(system::StatusRequests& requests);
  /// After seeding with its particles and so many more: goes on from its last step.
  virtual void take_over(const Stepper& elder, std::uint64_t added);
  /// After seeding or resuming: gives the constants the gravity of a frame that accelerates, as a stop does.
  void feel_acceleration() const;
  /// Throws the SimulationError of a blow-up, if there was one, or says that a step failed half done.
  void require_sound_state() const;

  /// See system::Liquid.
  double acted_until() const;
  virtual std::uint64_t alive() const = 0;
  virtual void add_to(Statistics& statistics) const;
  /// Pairs within the kernel's support, counted from both ends.
  std::uint64_t count_neighbours();
  /// Throws an InputError unless the scene has sleep.
  virtual void take_interest_in(const geometry::CellBox& cells);
  virtual void set_stirrer(const std::optional<Stirrer>& stirrer) { solver_->set_stirrer(stirrer); }

  virtual space::Store& store() = 0;
  /// Streams this rank's particles to the host, and throws if their number is not what the counts say.
  void read(const space::BlockSink& receive);
  virtual void save(const system::RecordSink& sink);

  static gpu::Shader accelerate_shader(bool leapfrogs);
  static gpu::Shader extend_clock_shader();

 protected:
  explicit Stepper(const Setup& setup);

  /// After seeding.
  void start(const Scene& scene, std::uint64_t seeded);
  /// Instead of seeding. Returns the particles that were alive.
  std::uint64_t resume(const system::RecordSource& saved);
  /// Only those that are `wanted`, which is told the particles of each in turn.
  space::BlockSource blocks_of(const system::RecordSource& saved,
                               std::function<bool(std::uint64_t particles)> wanted = {}) const;

  std::uint64_t ticks() const { return clock_->ticks.value_or(0); }
  std::uint64_t born() const { return seeded_ + emitters_.emitted_by(ticks()) + reductions_.filled; }
  /// Those of the living that this rank has.
  virtual std::uint64_t held() const { return alive(); }
  /// What every task binds besides its list.
  gpu::Bindings shared_bindings() const;

  /// The `guard` that the clock opens for a step, and that tells whether the step was taken.
  void bind_clock(const gpu::Buffer& guard);
  /// The shared bindings, and that guard.
  const gpu::Bindings& clock_bindings() const { return clock_bindings_; }
  /// Closes the step under way, and opens the next if any is left.
  void advance_device_clock();
  /// After the last phase: steps the solids, unless a phase did, and does what follows a step.
  void end_step();

  gpu::Context* context_;
  const Layout* layout_;
  const Model* model_;
  const ModelBuffers* constants_;
  system::Clock* clock_;
  Emitters emitters_;
  std::unique_ptr<Solver> solver_;
  space::Phases phases_;
  gpu::Buffer clock_buffer_;
  DeviceClock device_clock_;  ///< As the host last wrote or read it
  StepReductions reductions_;
  bool is_catching_up_ = false;  ///< On the steps that recorded frames have left

 private:
  /// Takes the steps that device_clock_ has left, and brings it and reductions_ up to date.
  virtual void run() = 0;
  /// Before the first of some recorded frames.
  virtual void make_room_for_frames() {}
  /// run() in two parts. The first queues steps for the clock that is on the GPU, and reads nothing.
  virtual void queue_recorded(std::uint32_t /*steps*/) {}
  virtual void run_after_record() { run(); }
  virtual void inspect(const space::Binder& bind) = 0;

  void set_filled(std::uint64_t particles);
  void record(const system::Goal& goal);
  void set_device_clock(const system::Goal& goal);
  void take_time_from(const DeviceClock& clock, double time);
  void read_device_clock(double time);
  std::string describe_blow_up() const;

  std::function<void(const gpu::Bindings&)> after_step_;
  gpu::Bindings clock_bindings_;
  gpu::Dispatch advance_clock_;
  std::optional<geometry::AccelerationTable> acceleration_;
  gpu::Dispatch accelerate_;
  std::optional<SolidStepper> solid_stepper_;
  std::uint64_t seeded_ = 0;
  bool is_recorded_ = false;
  std::uint64_t backlog_ = 0;  ///< Ticks that a recorded frame was seen to leave undone
  gpu::Buffer extension_;
  gpu::Dispatch extend_clock_;
  bool is_interrupted_ = false;
};

/// Each seeds the scene, or else takes up what was saved.
std::unique_ptr<Stepper> make_resident_stepper(const Stepper::Setup& setup);
std::unique_ptr<Stepper> make_paged_stepper(const Stepper::Setup& setup);

}  // namespace myriad::fluid
