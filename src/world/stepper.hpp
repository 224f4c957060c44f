#pragma once

#include <string>

#include "fluid/sph/solver.hpp"
#include "space/store/store.hpp"
#include "world/snapshot.hpp"
#include "world/water_layout.hpp"

namespace myriad::world {

/// Keeps the fluid's particles and its time, and drives the solver. The GPU chooses the length of each step.
/// There are two, with the same results: one for f32 that stays on the GPU, and one for pages.
class Stepper {
 public:
  Stepper(const Stepper&) = delete;
  Stepper& operator=(const Stepper&) = delete;
  virtual ~Stepper() = default;

  bool advance_to(double time, std::uint64_t last_step);
  /// The same in two parts, between which the queued work is submitted. Only for a resident world.
  void record_to(double time);
  void collect(double time);
  /// After seeding with its particles and so many more: goes on from its time.
  virtual void take_over(const Stepper& elder, std::uint64_t added);
  /// Throws the SimulationError of a blow-up, if there was one, or says that a step failed half done.
  void require_sound_state() const;

  double time() const { return time_; }
  std::uint64_t ticks() const { return ticks_; }
  std::uint64_t steps() const { return steps_; }
  std::uint64_t seeded() const { return seeded_; }
  std::uint64_t emitted() const { return emitters_.emitted_by(ticks_); }
  virtual std::uint64_t alive() const = 0;
  /// Those of them that this rank has.
  virtual std::uint64_t held() const { return alive(); }
  /// Adds the chunks, and what is paged and asleep.
  virtual void add_to(Statistics& statistics) const = 0;
  /// Pairs within reach, counted from both ends.
  virtual std::uint64_t count_neighbours() = 0;
  /// Throws an InputError unless the scene has sleep.
  virtual void take_interest_in(const geometry::CellBox& cells);
  virtual void stir_with(const std::optional<Stirrer>& stirrer) { solver_.stirrer().set(stirrer); }

  virtual space::Store& store() = 0;
  /// Streams this rank's particles to the host, and throws if their number is not what the counts say.
  void read(const space::BlockSink& receive);
  virtual void save(const RecordSink& sink);

 protected:
  Stepper(gpu::Context& context, const WaterLayout& layout, const fluid::ModelBuffers& constants);

  /// After seeding.
  void start(const Scene& scene, std::uint64_t seeded);
  /// Instead of seeding. Returns the particles that were alive.
  std::uint64_t resume(const RecordSource& saved);
  space::BlockSource blocks_of(const RecordSource& saved) const;
  /// Waits for the GPU, and leaves on each rank what the particles of all have reported.
  void all_reduce();
  /// After every chunk is solved, with the solver's time step.
  void step_solids(const gpu::Dispatch& time_step);

  gpu::Context* context_;
  const WaterLayout* layout_;
  const fluid::Model* model_;
  const fluid::ModelBuffers* constants_;
  fluid::Emitters emitters_;
  fluid::Solver solver_;
  fluid::Clock clock_;
  fluid::StepReductions reductions_;

 private:
  /// Takes the steps that clock_ has left, and brings clock_ and watch_ up to date.
  virtual void run() = 0;
  /// The same in two parts, of which the first reads nothing.
  virtual void record() {}
  virtual void run_after_record() { run(); }
  void set_clock(double time, std::uint64_t last_step);
  void read_clock(double time);
  std::string describe_blow_up() const;

  double time_ = 0;
  std::uint64_t ticks_ = 0;
  std::uint64_t steps_ = 0;
  std::uint64_t seeded_ = 0;
  std::uint32_t steps_allowed_ = 0;  ///< When the clock was set
  bool interrupted_ = false;
};

/// Each seeds the scene, or else takes up what was `saved`.
std::unique_ptr<Stepper> make_resident_stepper(gpu::Context& context, const Scene& scene,
                                               const WaterLayout& layout,
                                               const fluid::ModelBuffers& constants,
                                               const RecordSource* saved);
std::unique_ptr<Stepper> make_paged_stepper(gpu::Context& context, const Scene& scene,
                                            const WaterLayout& layout, const fluid::ModelBuffers& constants,
                                            const RecordSource* saved);

}  // namespace myriad::world
