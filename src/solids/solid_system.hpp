#pragma once

#include "solids/shown_solids.hpp"
#include "system/plan.hpp"

namespace myriad::solids {

/// A world's solids. With fluid they take its steps, and without any they lead if they move.
// NOLINTNEXTLINE(misc-multiple-inheritance): the bases are interfaces with defaults
class SolidSystem final : public system::System, system::SolidSet {
 public:
  SolidSystem(const system::Setting& setting, const Model& model, system::Clock& clock);

  system::Precedence precedence() const override;
  bool lead(const system::Goal& goal) override;
  void require_sound_state() const override { solids_.require_sound_state(); }

  void save(const system::RecordSink& sink) override;
  void hash(system::StateHash& hash) override;
  void visit(system::Contents& contents) override { contents.solids = this; }

  Solids& solids() { return solids_; }

 private:
  std::vector<Mesh> meshes() override { return shown_.meshes(); }
  std::string wgsl() const override { return ShownSolids::wgsl(); }
  gpu::Bindings show(const glm::dvec3& anchor) override { return shown_.show(anchor); }

  std::vector<SurfaceState> read_rigid_surfaces() override { return solids_.read_rigid_surfaces(); }
  std::vector<SurfaceState> read_surfaces() override;
  Later<std::vector<SurfaceState>> read_surfaces_later() override;
  Later<std::vector<BodyState>> read_bodies_later() override { return solids_.read_bodies(context_); }
  void steer_collider(std::uint32_t index, const Motion& motion) override { solids_.steer(index, motion); }
  void place_body(std::uint32_t index, const BodyState& state) override { solids_.place(index, state); }
  void set_grip(const std::optional<Grip>& grip) override { solids_.grip_with(grip); }

  void load(const system::RecordSource& saved);

  std::shared_ptr<gpu::Context> context_;
  system::Clock* clock_;
  Solids solids_;
  ShownSolids shown_;
};

}  // namespace myriad::solids
