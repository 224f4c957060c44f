#pragma once

#include "fluid/box_gauges.hpp"
#include "fluid/piston_gauges.hpp"
#include "fluid/probes.hpp"
#include "fluid/step_integrals.hpp"
#include "fluid/stepper.hpp"

namespace myriad::fluid {

/// A world's fluid, whichever method solves it.
// NOLINTNEXTLINE(misc-multiple-inheritance): the bases are interfaces with defaults
class FluidSystem final : public system::System, system::ParticleSet, system::Liquid {
 public:
  FluidSystem(const system::Setting& setting, const Layout& layout, solids::Solids* solids,
              system::Clock& clock);

  system::Precedence precedence() const override { return system::Precedence::fluid; }
  bool lead(const system::Goal& goal) override;
  const char* hindrance_to_recording() const override;
  void request_status(system::StatusRequests& requests) override { stepper_->request_status(requests); }
  void require_sound_state() const override { stepper_->require_sound_state(); }

  void save(const system::RecordSink& sink) override;
  void hash(system::StateHash& hash) override;
  bool can_meet(const Body& body) const override { return model_->can_meet(body); }
  void visit(system::Contents& contents) override;
  void add_to(Statistics& statistics) const override { stepper_->add_to(statistics); }
  void set_stirrer(const std::optional<Stirrer>& stirrer) override { stepper_->set_stirrer(stirrer); }

  const Scene& scene() const { return *scene_; }
  const Layout& layout() const { return *layout_; }
  Stepper& stepper() { return *stepper_; }
  /// See Stepper::take_over.
  void take_over(const FluidSystem& elder, std::uint64_t added);

 private:
  Appearance appearance() const override;
  void each_batch(const space::Store::Filter& wanted, const std::function<void(const Batch&)>& work) override;
  std::vector<space::Residency> residencies() override { return stepper_->store().residencies(); }

  void read_fluid(const std::function<void(std::span<const FluidParticle>)>& receive) override;
  void copy_fluid(const std::function<void(Copy)>& receive) override;
  std::vector<FluidParticle> decode(const space::Block& block) const;
  Readings read_probes() override;
  Later<Readings> read_probes_later() override;
  double mean_neighbours() override;
  void set_region_of_interest(const std::optional<Box>& region) override;
  std::vector<system::Integral> take_integrals() override { return integrals_.take(); }
  double acted_until() const override { return stepper_->acted_until(); }
  double acoustic_time() const override { return model_->acoustic_time; }

  std::shared_ptr<gpu::Context> context_;
  const Scene* scene_;
  const Layout* layout_;
  const Model* model_;
  ModelBuffers constants_;
  Probes probes_;
  BoxGauges box_gauges_;
  PistonGauges piston_gauges_;
  StepIntegrals integrals_;
  std::unique_ptr<Stepper> stepper_;
};

/// For ParticleSet::Appearance.
std::string shown_wgsl(std::uint32_t material_mask = 0);

}  // namespace myriad::fluid
