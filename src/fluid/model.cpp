#include "fluid/model.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "gpu/queue.hpp"

namespace myriad::fluid {
namespace {

using geometry::Grid;

// Sound of the shortest wave has omega = 1.2 c / h, and the staggered step holds up to omega dt = 2,
// less what the density diffusion takes.
constexpr double default_cfl = 1.2;
constexpr double ticks_per_longest_step = 1 << 16;
constexpr double calm_sound_speed = 10;  // m/s, for a scene in which nothing will move

glm::dvec3 settled_gravity(const Scene& scene, const Grid& grid) {
  return grid.flatten(scene.simulation.gravity) * glm::dvec3(glm::equal(grid.period(), glm::ivec3(0)));
}

// Gravity along a periodic axis accelerates for the whole run, unless no-slip walls hold the flow to
// Poiseuille's g L^2 / (8 nu); with a free surface L is twice the depth.
double driven_speed(const Scene& scene, const Grid& grid) {
  const double drive = glm::length(grid.flatten(scene.simulation.gravity) - settled_gravity(scene, grid));
  double seconds = scene.simulation.duration;
  if (scene.domain.no_slip && scene.domain.boundary == Boundary::wall && scene.fluid.viscosity > 0) {
    const glm::dvec3 extent = grid.far_corner() * grid.cell_size();
    for (int axis = 0; axis < 3; ++axis) {
      if (grid.axes()[axis] == 0 || grid.period()[axis] != 0) continue;
      const double width = extent[axis] * (settled_gravity(scene, grid)[axis] != 0 ? 2 : 1);
      seconds = std::min(seconds, width * width / (8 * scene.fluid.viscosity));
    }
  }
  return drive * seconds;
}

// v^2 = v0^2 + 2 g H, for a fall from a volume's top to the domain's bottom.
double highest_speed(const Scene& scene, const Grid& grid) {
  const glm::dvec3 gravity = settled_gravity(scene, grid);
  double highest = 0;
  for (const FluidVolume& volume : scene.fluid.volumes) {
    const geometry::Bounds box = geometry::Bounds::of(volume.shape, grid).enclosure(grid);
    const glm::dvec3 down_to_far = (grid.far_corner() - glm::max(box.low, 0.0)) * grid.cell_size();
    const glm::dvec3 down_to_near = -glm::min(box.high, grid.far_corner()) * grid.cell_size();
    const glm::dvec3 energy = glm::max(gravity * down_to_far, gravity * down_to_near);
    const glm::dvec3 velocity = grid.flatten(volume.velocity);
    highest =
        std::max(highest, std::sqrt(glm::dot(velocity, velocity) + 2 * (energy.x + energy.y + energy.z)));
  }
  return highest + driven_speed(scene, grid);
}

// Calls add(r, t) for each site of the seeding lattice, shifted by `lift` along z, that the kernel
// reaches. r is in reaches, and t = 1 - |r|.
template <class Add>
void sum_lattice(const Grid& grid, double spacing, double lift, int first_layer, Add add) {
  const int span = static_cast<int>(1 / spacing) + 1;
  geometry::CellBox sites = geometry::CellBox{glm::ivec3(0), glm::ivec3(1)}.grown(span * grid.axes());
  sites.min.z = std::max(sites.min.z, first_layer);
  sites.for_each([&](glm::ivec3 site) {
    const glm::dvec3 r = glm::dvec3(site) * spacing + glm::dvec3(0, 0, lift);
    if (glm::length(r) < 1) add(r, 1 - glm::length(r));
  });
}

// The Wendland C2 kernel and its gradient are scaled to be exact on the seeding lattice, where the
// continuum's constants would be 1 to 2% off: sum V W = 1 and sum V F x^2 = 1.
void describe_kernel(const Grid& grid, double spacing, FluidRecord& record) {
  constexpr int every_layer = -1000;
  double kernel_sum = 0;
  double moment = 0;
  sum_lattice(grid, spacing, 0, every_layer, [&](glm::dvec3 r, double t) {
    kernel_sum += t * t * t * t * (5 - 4 * t);
    moment += t * t * t * r.x * r.x;
  });
  record.kernel_scale = static_cast<float>(1 / kernel_sum);
  record.gradient_scale = static_cast<float>(1 / (moment * grid.reach() * grid.reach()));

  for (std::uint32_t index = 0; index <= wall_table_intervals; ++index) {
    glm::dvec3 sums(0);
    sum_lattice(grid, spacing, spacing / 2 + static_cast<double>(index) / wall_table_intervals, 0,
                [&](glm::dvec3 r, double t) {
                  sums +=
                      t * t * t / moment * glm::dvec3(r.x * r.x, r.z / grid.reach(), r.z * r.z - r.x * r.x);
                });
    record.wall.at(index) = {static_cast<float>(sums.x), static_cast<float>(sums.y),
                             static_cast<float>(sums.z)};
  }
}

FluidRecord describe_fluid(const Scene& scene, const Grid& grid, double sound_speed) {
  const Fluid& fluid = scene.fluid;
  const double h = grid.reach() / 2;
  const double cfl = fluid.cfl.value_or(default_cfl);
  // Monaghan's term acts as nu = alpha h c / (2 (d + 2)) when it is on, which is for half of the pairs.
  const double all_viscosity =
      fluid.viscosity + fluid.artificial_viscosity * h * sound_speed / (4 * (grid.dimensions() + 2));
  // The discrete Laplacian's largest eigenvalue is 7.5 / h^2. The default cfl allows for a delta of 0.1.
  const double fastest_diffusion =
      std::max(fluid.viscosity + fluid.artificial_viscosity * h * sound_speed / 6,
               (fluid.density_diffusion - 0.1) * h * sound_speed);
  const double damping_rate = fastest_diffusion / (0.2 * h * h);
  const double longest_step = 1 / (sound_speed / (cfl * h) + damping_rate);

  FluidRecord record{.gravity = grid.flatten(scene.simulation.gravity),
                     .settled_gravity = settled_gravity(scene, grid),
                     .spacing = static_cast<float>(fluid.spacing / grid.reach()),
                     .reach = static_cast<float>(grid.reach()),
                     .sound_speed = static_cast<float>(sound_speed),
                     .viscosity = static_cast<float>(fluid.viscosity),
                     .artificial_viscosity = static_cast<float>(fluid.artificial_viscosity),
                     .wall_viscosity = static_cast<float>(all_viscosity),
                     .diffusivity = static_cast<float>(fluid.density_diffusion * h * sound_speed),
                     .no_slip = scene.domain.no_slip ? 1U : 0U,
                     .cfl = static_cast<float>(cfl),
                     .damping_rate = static_cast<float>(damping_rate),
                     .longest_step = static_cast<float>(longest_step),
                     .tick = static_cast<float>(longest_step / ticks_per_longest_step),
                     .wall = {}};
  describe_kernel(grid, fluid.spacing / grid.reach(), record);
  return record;
}

}  // namespace

Model::Model(const Scene& scene)
    : grid(scene.domain, scene.simulation.dimensions, scene.fluid.spacing,
           2 * scene.fluid.smoothing * scene.fluid.spacing),
      obstacles(geometry::gather_obstacles(scene, grid)),
      variant(geometry::Variant::of(grid, obstacles)),
      spacing(scene.fluid.spacing),
      rest_density(scene.fluid.density),
      expected_speed(highest_speed(scene, grid)),
      sound_speed(
          scene.fluid.sound_speed.value_or(expected_speed > 0 ? 10 * expected_speed : calm_sound_speed)),
      record(describe_fluid(scene, grid, sound_speed)) {}

double Model::particles_per_cell() const {
  const glm::dvec3 across = grid.cell_size() / spacing;
  return across.x * across.z * (grid.dimensions() == 3 ? across.y : 1);
}

ModelBuffers::ModelBuffers(gpu::Context& context, const Model& model)
    : grid(context.queue().upload("grid", model.grid.record())),
      obstacles(context.queue().upload("obstacles", model.obstacles)),
      fluid(context.queue().upload("fluid constants", model.record)),
      watch(context, "watch", sizeof(Watch)) {}

}  // namespace myriad::fluid
