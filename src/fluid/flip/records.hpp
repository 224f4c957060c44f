#pragma once

#include <glm/vec4.hpp>

#include "fluid/records.hpp"

namespace myriad::fluid::flip {

/// A solve that has not converged by then has failed.
inline constexpr std::uint32_t max_iterations = 200;

/// A particle's stress gives way to the grid's over a strain of one over this.
inline constexpr std::uint32_t stress_renewal = 4;

/// Lengths are in grid cells, unless they are marked.
struct Constants {
  gpu::Vec3i cells;
  gpu::Vec3f low_walls;       ///< 0, or far below where there is no wall
  gpu::Vec3f high_walls;      ///< From the end of the last cell; far beyond it where there is none
  gpu::Vec3i lattice_cell;    ///< Holds the corner of the seeding lattice, on the seam between its two tiers
  gpu::Vec3f lattice_corner;  ///< Within that cell
  gpu::Vec3f lower_step;      ///< Between the sites before the seam, along `up_axis`
  gpu::Vec3f upper_step;      ///< Between those past it
  std::array<glm::vec4, 6> slides{};  ///< m/s; the walls' velocities, by axis and with the low one first
  /// The velocity through each side in this step, and in w the height of the inlet's top. The GPU sets them.
  std::array<glm::vec4, 6> inflows{};
  gpu::Vec3f strongest_gravity;  ///< m/s^2
  float cell = 0;                ///< m
  float longest_move = 0;        ///< m, in a step
  float particle_volume = 0;     ///< In cells
  float compliance = 0;          ///< What every row of the Poisson matrix has on its diagonal besides
  float tolerance = 0;           ///< Of the pressure solve, relative and in the energy norm
  float most_eddies = 0;         ///< The limit on a current's eddy viscosity, times step / cell^2
  std::uint32_t up_axis = 2;     ///< That which gravity is nearest to
  std::uint32_t is_upside_down = 0;
  float most_viscosity = 0;  ///< m^2/s, of the thin liquids
  float least_density = 1;   ///< Over the rest density
  float first_step = 0;      ///< s, the longest at the start
  float stress_memory = 0;   ///< The iterations in the running mean of "fluid/flip/materials/stress.wgsl"
  std::uint32_t grips_walls = 0;
  std::uint32_t first_body = 0;  ///< Among the collision shapes
  std::uint32_t has_bodies = 0;  ///< Or cloths, or soft bodies

  void describe(gpu::RecordLayout& record) const {
    record.named("Flip").field("cells", cells).field("low_walls", low_walls).field("high_walls", high_walls);
    record.field("lattice_cell", lattice_cell).field("lattice_corner", lattice_corner);
    record.field("lower_step", lower_step).field("upper_step", upper_step).field("slides", slides);
    record.field("inflows", inflows).field("strongest_gravity", strongest_gravity);
    record.field("cell", cell).field("longest_move", longest_move);
    record.field("particle_volume", particle_volume).field("compliance", compliance);
    record.field("tolerance", tolerance)
        .field("most_eddies", most_eddies)
        .field("up_axis", up_axis)
        .field("is_upside_down", is_upside_down);
    record.field("most_viscosity", most_viscosity)
        .field("least_density", least_density)
        .field("first_step", first_step)
        .field("stress_memory", stress_memory);
    record.field("grips_walls", grips_walls).field("first_body", first_body).field("has_bodies", has_bodies);
  }
};

/// The state of the pressure solve. Kernels that were queued for more iterations than it needs do nothing.
struct SolveRecord {
  std::uint32_t is_iterating = 0;
  std::uint32_t is_updating = 0;  ///< In the iteration that has converged too
  std::uint32_t has_failed = 0;
  std::uint32_t is_sealed = 0;  ///< Whether no liquid has a free surface
  std::uint32_t iterations = 0;
  float alpha = 0;
  float beta = 0;
  float energy = 0;  ///< r.z
  float goal = 0;
  float liquid_cells = 0;
  float mean_source = 0;  ///< These two are 0 unless it is sealed
  float mean_excess = 0;

  void describe(gpu::RecordLayout& record) const {
    record.named("Solve").field("is_iterating", is_iterating).field("is_updating", is_updating);
    record.field("has_failed", has_failed).field("is_sealed", is_sealed).field("iterations", iterations);
    record.field("alpha", alpha).field("beta", beta).field("energy", energy).field("goal", goal);
    record.field("liquid_cells", liquid_cells)
        .field("mean_source", mean_source)
        .field("mean_excess", mean_excess);
  }
};

/// See "fluid/flip/stage.wgsl".
enum class Stage : std::uint8_t { relax, predict, iterate, finish, report };

/// A body or a collider in the step under way.
struct Response {
  gpu::Vec3f impulse;        ///< N s; at first only the part that is not the pressure's
  gpu::Vec3f moment;         ///< N m s
  gpu::Vec3f impulse_ahead;  ///< The parts of those that it has had already
  gpu::Vec3f moment_ahead;
  gpu::Vec3f velocity;  ///< The changes that follow from the last sums
  gpu::Vec3f spin;
  float coupled_mass = 0;  ///< kg, of the water that viscosity drags along
  float wet_area = 0;      ///< m^2

  void describe(gpu::RecordLayout& record) const {
    record.named("Response")
        .field("impulse", impulse)
        .field("moment", moment)
        .field("impulse_ahead", impulse_ahead);
    record.field("moment_ahead", moment_ahead);
    record.field("velocity", velocity).field("spin", spin).field("coupled_mass", coupled_mass);
    record.field("wet_area", wet_area);
  }
};

}  // namespace myriad::fluid::flip
