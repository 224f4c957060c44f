#include "fluid/flip/model.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <numbers>

#include "collision/model.hpp"
#include "fluid/expected_speed.hpp"
#include "fluid/flip/solver.hpp"
#include "fluid/lattice.hpp"
#include "geometry/acceleration.hpp"
#include "gpu/queue.hpp"

namespace myriad::fluid::flip {
namespace {

constexpr double default_courant = 2.5;
// A cloth yields to a change of pressure by the square of the step. See "fluid/flip/respond_nodes.wgsl".
constexpr double steps_for_deformables = 4;
constexpr float no_wall = 1e9;  // Cells

double least_of(const glm::dvec3& values) {
  return std::min({values.x, values.y, values.z});
}

// The shortest wave on the surface has omega = sqrt(pi g / h), and a leapfrog holds up to omega dt = 2.
// Emitters and solids, which the expected speed includes, may cross three cells.
double longest_step_for(const Scene& scene, const geometry::Grid& grid, double cell, double expected_speed) {
  const double gravity =
      glm::length(glm::abs(settled_gravity(scene, grid)) + geometry::peak_acceleration(scene.simulation));
  return 1 / std::max(2 * std::sqrt(gravity / cell), expected_speed / (3 * cell));
}

// Without gravity to bound it, a step may outlast the slowest viscous mode between two walls. That should
// take 40 steps to decay.
double first_step_for(const Scene& scene, const geometry::Grid& grid, double viscosity, double longest) {
  double step = longest;
  for (int axis = 0; axis < 3; ++axis)
    if (grid.axes()[axis] != 0 && grid.period()[axis] == 0 && settled_gravity(scene, grid) == glm::dvec3(0))
      step = std::min(
          step, std::pow((scene.domain.max.at(axis) - scene.domain.min.at(axis)) / std::numbers::pi, 2) /
                    (40 * viscosity));
  return std::max(step, longest / 4096);
}

// `links` is the sum of nu dt / h^2 over a face's neighbours. See "fluid/flip/predict.wgsl".
std::uint32_t sweeps_for(double links) {
  constexpr double tolerance = 0.004;  // Of the change that viscosity makes
  const double radius = links / (1 + links);
  if (radius <= tolerance) return 1;
  return static_cast<std::uint32_t>(
      std::ceil(std::log(tolerance / 2) / std::log(radius / (1 + std::sqrt(1 - radius * radius)))));
}

void place_walls(const Domain& domain, const geometry::Grid& grid, Constants& constants) {
  for (int axis = 0; axis < 3; ++axis) {
    const bool may_have_walls =
        grid.axes()[axis] != 0 && grid.period()[axis] == 0 && domain.boundary != Boundary::open;
    constants.low_walls[axis] = may_have_walls && !domain.open_min.at(axis) ? 0 : -no_wall;
    constants.high_walls[axis] = may_have_walls && !domain.open_max.at(axis)
                                     ? static_cast<float>(2 * grid.far_corner()[axis] - constants.cells[axis])
                                     : no_wall;
    for (int side = 0; side < 2; ++side) {
      glm::vec4& slide = constants.slides.at(2 * axis + side);
      slide = glm::vec4(grid.flatten((side == 0 ? domain.slide_min : domain.slide_max).at(axis)), 0);
      slide[axis] = 0;
    }
  }
}

// The top two tiers of the largest volume. The grid takes a lattice that is strained too far for
// "fluid/flip/room.wgsl", and any along a periodic axis, to be in step with its cells.
void place_lattice(const std::vector<Lattice>& lattices, const geometry::Grid& grid, Constants& constants) {
  constexpr double units_per_grid_cell = double{geometry::units_per_cell} / 2;
  constants.lower_step = constants.upper_step = glm::vec3(0.5);
  const auto largest = std::ranges::max_element(lattices, {}, &Lattice::count);
  if (largest == lattices.end() || largest->blocks.empty()) return;
  const SiteBlock& upper = largest->blocks.back();
  const SiteBlock& lower = largest->blocks[std::max<std::size_t>(largest->blocks.size(), 2) - 2];
  for (int axis = 0; axis < 3; ++axis) {
    const glm::dvec2 steps = glm::dvec2(lower.step[axis], upper.step[axis]) / units_per_grid_cell;
    if (grid.period()[axis] != 0 || steps != glm::clamp(steps, 0.4, 0.7)) continue;
    const double corner = static_cast<double>(upper.anchor[axis]) / units_per_grid_cell - steps.y / 2;
    constants.lattice_cell[axis] = static_cast<int>(std::floor(corner));
    constants.lattice_corner[axis] = static_cast<float>(corner - std::floor(corner));
    constants.lower_step[axis] = static_cast<float>(steps.x);
    constants.upper_step[axis] = static_cast<float>(steps.y);
  }
}

bool may_screen(const Shape& shape, const geometry::Grid& grid) {
  const auto* box = std::get_if<Box>(&shape);
  if (box == nullptr) return std::holds_alternative<Mesh>(shape);
  const glm::dvec3 size = grid.flatten(box->max) - grid.flatten(box->min);
  return glm::any(glm::lessThan(size, grid.cell_width() * glm::dvec3(grid.axes())));
}

Variant variant_for(const Scene& scene, const geometry::Grid& grid) {
  const bool deformables = !scene.cloths.empty() || !scene.soft_bodies.empty();
  const auto screens = [&](const auto& solid) { return may_screen(solid.shape, grid); };
  return {.dimensions = grid.dimensions(),
          .periodic = grid.periodic(),
          .colliders = !scene.colliders.empty() || has_free_solids(scene),
          .screens = deformables || std::ranges::any_of(scene.colliders, screens) ||
                     std::ranges::any_of(scene.colliders, &Collider::hollow) ||
                     std::ranges::any_of(scene.bodies, screens),
          .deformables = deformables,
          .spray_loads =
              has_free_solids(scene) ||
              std::ranges::any_of(scene.colliders, [](const Collider& one) { return !one.name.empty(); }),
          .compact = scene.simulation.precision == Precision::compact,
          .crowded = collision::is_crowded(scene),
          .shaped_emitters = std::ranges::any_of(scene.emitters, [](const Emitter& one) {
            return one.emits == Emits::fluid && one.shape.has_value();
          })};
}

}  // namespace

Model::Model(const Scene& scene, std::optional<double> kept_speed)
    : fluid::Model(scene,
                   {scene.domain,
                    scene.simulation.dimensions,
                    scene.fluid.spacing,
                    {.width = 4 * scene.fluid.spacing, .stray = 2, .may_shrink = true}},
                   kept_speed, 2 * scene.fluid.spacing),
      shaders(variant_for(scene, grid)),
      extent{grid.dimensions(), grid.cells().max * (grid.axes() + 1), 2 * grid.period()} {
  const double cell = grid.cell_width() / 2;
  const double narrowest = least_of(grid.cell_size()) / 2;
  double step = longest_step_for(scene, grid, narrowest, reference_speed / 10);
  if (const auto [ripples, name] = capillary_step(materials, narrowest); ripples < step)
    std::tie(step, step_material) = std::tie(ripples, name);
  mixture = Materials(scene, *this, narrowest, step);
  shaders.capillary = mixture.any_tension;
  shaders.thick = mixture.any_thick;
  shaders.materials = materials.size() > 1 || shaders.capillary || shaders.thick;
  shaders.soaked = mixture.record.pore_density > 0;
  // A jet from a closing cavity may be many times faster than any fall.
  const double shortening = shaders.deformables ? steps_for_deformables : 1;
  set_limits(scene, 3 * reference_speed, step / shortening, shaders.thick);
  record.viscosity = static_cast<float>(mixture.least_viscosity);
  is_on_grid = true;
  shaders.zones = zones.any();
  table = {.halo = 1,
           .rings = 2,
           .entry_bits = static_cast<std::uint32_t>(grid.dimensions()),
           .margin = 24,
           .reach = 0.5,
           .seams = {space::GridExtent::tile_side / 2, -extent.offset() / 2}};
  ample_slots_in_pages = 1U << 22U;
  // The eddy viscosity is at most about 0.01 U times the depth, and U dt is at most 2.5 cells.
  if (friction.has_current())
    constants.most_eddies =
        std::clamp(0.025F * static_cast<float>(extent.cells[vertical_axis()]), 0.25F, 2.0F);
  viscous_sweeps = sweeps_for(2 * constants.most_eddies + 2 * grid.dimensions() * mixture.most_viscosity *
                                                              record.longest_step / (narrowest * narrowest));

  constants.cells = extent.cells;
  place_walls(scene.domain, grid, constants);
  place_lattice(lay_lattices(scene, *this), grid, constants);
  constants.strongest_gravity =
      glm::abs(grid.flatten(scene.simulation.gravity)) + geometry::peak_acceleration(scene.simulation);
  constants.cell = static_cast<float>(cell);
  constants.longest_move =
      static_cast<float>(scene.fluid.courant.value_or(default_courant) * narrowest / shortening);
  constants.particle_volume = static_cast<float>((1U << table.entry_bits) / particles_per_cell());
  // The pressure under water of any depth is then out by at most 0.1%.
  const double across = std::clamp(std::max({extent.cells.x, extent.cells.y, extent.cells.z}), 32, 4096);
  constants.compliance = static_cast<float>(0.002 / (across * across));
  // The error's energy is then as small a velocity in the lightest liquid.
  constants.tolerance = static_cast<float>(3e-3 * std::sqrt(mixture.least_density));
  constants.most_viscosity = static_cast<float>(mixture.most_viscosity);
  constants.least_density = static_cast<float>(mixture.least_density);
  constants.first_step = static_cast<float>(
      first_step_for(scene, grid, std::ranges::max(materials, {}, &MaterialValues::viscosity).viscosity,
                     record.longest_step));
  stress_iterations = stress_iterations_for(scene, *this, narrowest);
  constants.stress_memory = static_cast<float>(stress_iterations * stress_memory_share);
  constants.grips_walls = friction.no_slip || scene.domain.wall_law ? 1 : 0;
  const int up = up_axis(scene, grid);
  constants.up_axis = up;
  constants.is_upside_down = settled_gravity(scene, grid)[up] > 0 ? 1 : 0;
  constants.first_body = scene.colliders.size();
  constants.has_bodies = has_free_solids(scene) ? 1 : 0;
}

double Model::density(const space::StoredParticle& particle) const {
  return materials.at(material_of(particle)).density * std::exp(std::max(compaction_of(particle), 0.0));
}

space::TileTotals Model::tiles_for(const WetRegion& wet) const {
  constexpr double spare = 1.08;
  constexpr double some = 192;
  constexpr double few_marked = 2048;
  double tiles = 2 * wet.loose_particles * constants.particle_volume / extent.cells_per_tile();
  for (const geometry::CellBox& box : wet.boxes)
    tiles += extent.tiles_around({box.min * (grid.axes() + 1), box.max * (grid.axes() + 1)}).volume();
  const double all = std::min(spare * tiles, extent.tiles_around({glm::ivec3(0), extent.cells}).volume());
  // A rank's share is taken to be a cube, with a layer of ghosts round it. Those of the coarser levels, and
  // those that only they need, make about another.
  const double side = std::pow(all / wet.ranks, 1.0 / extent.dimensions);
  const double share = wet.ranks > 1 ? std::min(std::pow(side + 2, extent.dimensions), all) : all;
  const double far_ghosts = wet.ranks > 1 ? 4 * std::pow(side, extent.dimensions - 1) : 0;
  const double fine =
      std::min({share + some, extent.tiles_around({glm::ivec3(0), extent.cells}).volume(), 0x1p30});
  return {static_cast<std::uint32_t>(fine),
          static_cast<std::uint32_t>(fine / (extent.dimensions == 3 ? 5 : 2) + std::min(fine, some / 4) +
                                     extent.levels() + far_ghosts),
          static_cast<std::uint32_t>(grid.periodic() ? fine : std::max(fine / 16, few_marked))};
}

bool Model::can_meet(const Body& body) const {
  return shaders.screens || !may_screen(body.shape, grid);
}

double Model::solver_bytes(const WetRegion& wet) const {
  return Fields::bytes_for(*this, tiles_for(wet));
}

std::map<std::string, gpu::Buffer> Model::upload(gpu::Context& context) const {
  std::map<std::string, gpu::Buffer> buffers;
  buffers["flip"] = context.queue().upload("solver constants", constants);
  if (shaders.materials) buffers["materials"] = context.queue().upload("materials", mixture.record);
  return buffers;
}

gpu::Shader Model::probe_shader(const char* name, bool solids, const std::string& declarations) const {
  return probe_shader_for(variant, name, solids, declarations);
}

std::unique_ptr<fluid::Solver> Model::make_solver(const SolverSetting& setting) const {
  return std::make_unique<Solver>(setting, *this);
}

std::string Model::describe_fault(const StepReductions& reductions) const {
  switch (static_cast<Fault>(reductions.fault_kind)) {
    case Fault::squeeze:
      return fmt::format(
          "water that is sealed in is squeezed there, and it cannot be compressed. Likely cause: {}",
          squeeze_causes);
    case Fault::no_convergence:
      return fmt::format(
          "its pressure was not found in {} iterations. Likely cause: a solid squeezes or pulls on a pocket "
          "of water that has no way out",
          max_iterations);
    case Fault::no_ids:
      return "the emitter's shape there has run out of ids for its particles. Stop it sooner, or use a "
             "larger "
             "spacing, or compact precision without output.ids";
    case Fault::blow_up:
      break;
  }
  const std::string symptom =
      std::isfinite(reductions.fault_speed)
          ? fmt::format("it moves at {:.3g} m/s, where the scene's energy allows about {:.3g} m/s",
                        reductions.fault_speed, reference_speed / 10)
          : "its state is no longer a number";
  return symptom +
         ". Likely cause: a solid drives it through a narrow gap, or moves far faster than the scene foresaw";
}

gpu::Shader probe_shader_for(const geometry::Variant& variant, const char* name, bool solids,
                             const std::string& declarations) {
  return fluid_shader(fmt::format("flip/{}", name).c_str(),
                      {.dimensions = variant.dimensions, .periodic = variant.periodic},
                      declare_solids(solids) + gpu::declare_records<Constants>() + declarations);
}

}  // namespace myriad::fluid::flip
