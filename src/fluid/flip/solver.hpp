#pragma once

#include "fluid/flip/grid_step.hpp"
#include "fluid/flip/transfers.hpp"
#include "fluid/solver.hpp"

namespace myriad::fluid::flip {

/// A step of FLIP: the particles fill the grid, the grid is solved, and the particles move by it.
class Solver final : public fluid::Solver {
 public:
  Solver(const SolverSetting& setting, const Model& model);

  space::Phases phases() override;
  bool steps_solids() const override { return true; }
  gpu::Shader clock_shader() const override { return model_->shaders.shader("clock"); }
  void review(const StepReductions& reductions) override;
  void make_room() override;
  bool wants_spare_room() const override;
  void take_spare_room() override;
  void reserve(std::uint64_t slots, std::uint64_t entries) override { transfers_.reserve(slots, entries); }
  gpu::Bindings spare_list() const override { return transfers_.sorted_list(); }
  void set_stirrer(const std::optional<Stirrer>& stirrer) override;

 private:
  const GridStep& grid_step(const gpu::Bindings& shared);
  bool solve_and_wait(const gpu::Bindings& shared);
  space::TileTotals ample_tiles() const;

  gpu::Context* context_;
  const Model* model_;
  const ModelBuffers* constants_;
  const Emitters* emitters_;
  bool is_paged_;
  gpu::Buffer stirrer_;
  SolidCoupling coupling_;
  ShapeEmitters shapes_;
  Transfers transfers_;
  std::unique_ptr<Fields> fields_;
  std::unique_ptr<GridStep> grid_step_;  ///< Null until it is first needed for these fields
  std::uint32_t queued_iterations_ = 12;
  std::uint32_t last_iterations_ = 0;  ///< Alike on all ranks, so it outlives a grid that one of them regrows
  std::uint64_t steps_begun_ = 0;
  bool has_spare_room_ = false;
};

}  // namespace myriad::fluid::flip
