#include "fluid/model.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <numbers>

#include "geometry/points.hpp"
#include "gpu/queue.hpp"
#include "solids/solids.hpp"

namespace myriad::fluid {
namespace {

using geometry::Grid;

// Sound of the shortest wave has omega = 1.2 c / h, and the staggered step holds up to omega dt = 2,
// less what the density diffusion takes. Open water is stable to 1.2, but the rim of a plate is stiffer.
constexpr double default_cfl = 1.0;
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

Shape outline_of(const Cloth& cloth) {
  const auto* sheet = std::get_if<Sheet>(&cloth.shape);
  if (sheet == nullptr) return std::get<Shape>(cloth.shape);
  using geometry::to_glm;
  const glm::dvec3 u = to_glm(sheet->u);
  const glm::dvec3 v = to_glm(sheet->v);
  return Box{geometry::to_vec3(to_glm(sheet->corner) + glm::min(u, 0.0) + glm::min(v, 0.0)),
             geometry::to_vec3(to_glm(sheet->corner) + glm::max(u, 0.0) + glm::max(v, 0.0))};
}

// Of any wall or collider, and of a body's spin.
double stirring_speed(const Scene& scene) {
  double highest = 0;
  for (const Collider& collider : scene.colliders) highest = std::max(highest, rigid::top_speed(collider));
  for (const Body& body : scene.bodies)
    highest = std::max(highest, rigid::top_speed({.shape = body.shape, .motion = Motion{.spin = body.spin}}));
  for (const auto& side : {scene.domain.slide_min, scene.domain.slide_max})
    for (const Vec3& velocity : side) highest = std::max(highest, glm::length(geometry::to_glm(velocity)));
  return highest;
}

// v^2 = v0^2 + 2 g H, for a fall from the top of a volume, an emitter or a free solid to the domain's bottom.
double highest_speed(const Scene& scene, const Grid& grid) {
  const glm::dvec3 gravity = settled_gravity(scene, grid);
  std::vector<FluidVolume> sources = scene.fluid.volumes;
  for (FluidVolume& volume : sources) {
    if (volume.points)
      volume = {geometry::box_around(*volume.points),
                {glm::length(grid.flatten(volume.velocity)) + geometry::top_speed(*volume.points), 0, 0}};
  }
  for (const Emitter& emitter : scene.emitters)
    if (emitter.emits == Emits::fluid)
      sources.push_back({Sphere{emitter.center, emitter.radius}, emitter.velocity});
  for (const Body& body : scene.bodies) sources.push_back({body.shape, body.velocity});
  for (const Cloth& cloth : scene.cloths) sources.push_back({outline_of(cloth), cloth.velocity});
  for (const SoftBody& body : scene.soft_bodies) sources.push_back({body.shape, body.velocity});
  double highest = 0;
  for (const FluidVolume& volume : sources) {
    const geometry::Bounds box = geometry::Bounds::of(volume.shape, grid).enclosure(grid);
    const glm::dvec3 down_to_far = (grid.far_corner() - glm::max(box.low, 0.0)) * grid.cell_size();
    const glm::dvec3 down_to_near = -glm::min(box.high, grid.far_corner()) * grid.cell_size();
    const glm::dvec3 energy = glm::max(gravity * down_to_far, gravity * down_to_near);
    const glm::dvec3 velocity = grid.flatten(volume.velocity);
    highest =
        std::max(highest, std::sqrt(glm::dot(velocity, velocity) + 2 * (energy.x + energy.y + energy.z)));
  }
  return std::hypot(highest, stirring_speed(scene)) + driven_speed(scene, grid);
}

// The Wendland C2 kernel. Its gradient is scaled to be exact on the seeding lattice, sum V F x^2 = 1, where
// the continuum's constant would be 1 to 2% off. `spacing` is in cell widths.
void scale_kernel(const Grid& grid, double spacing, FluidRecord& record) {
  double moment = 0;
  const geometry::CellBox centre{glm::ivec3(0), glm::ivec3(1)};
  centre.grown(static_cast<int>(1 / spacing) * grid.axes()).for_each([&](glm::ivec3 site) {
    const glm::dvec3 r = glm::dvec3(site) * spacing;
    const double t = std::max(0.0, 1 - glm::length(r));
    moment += t * t * t * r.x * r.x;
  });
  record.kernel_scale = static_cast<float>(spacing * spacing * std::numbers::inv_pi *
                                           (grid.dimensions() == 3 ? 10.5 * spacing : 7));
  record.gradient_scale = static_cast<float>(1 / (moment * grid.cell_width() * grid.cell_width()));
}

FluidRecord describe_fluid(const Scene& scene, const Grid& grid, double sound_speed) {
  const Fluid& fluid = scene.fluid;
  const double h = grid.cell_width() / 2;
  const double cfl = fluid.cfl.value_or(default_cfl);
  // The discrete Laplacian's largest eigenvalue is 7.5 / h^2. The default cfl allows for a delta of 0.1.
  const double fastest_diffusion =
      std::max(fluid.viscosity + fluid.artificial_viscosity * h * sound_speed / 6,
               (fluid.density_diffusion - 0.1) * h * sound_speed);
  const double damping_rate = fastest_diffusion / (0.2 * h * h);
  const double longest_step = 1 / (sound_speed / (cfl * h) + damping_rate);

  FluidRecord record{.gravity = grid.flatten(scene.simulation.gravity),
                     .settled_gravity = settled_gravity(scene, grid),
                     .spacing = static_cast<float>(fluid.spacing / grid.cell_width()),
                     .support_radius = static_cast<float>(grid.cell_width()),
                     .sound_speed = static_cast<float>(sound_speed),
                     .viscosity = static_cast<float>(fluid.viscosity),
                     .artificial_viscosity = static_cast<float>(fluid.artificial_viscosity),
                     .diffusivity = static_cast<float>(fluid.density_diffusion * h * sound_speed),
                     .no_slip = scene.domain.no_slip ? 1U : 0U,
                     .cfl = static_cast<float>(cfl),
                     .damping_rate = static_cast<float>(damping_rate),
                     .longest_step = static_cast<float>(longest_step),
                     .tick = static_cast<float>(longest_step / ticks_per_longest_step)};
  scale_kernel(grid, fluid.spacing / grid.cell_width(), record);
  return record;
}

}  // namespace

Model::Model(const Scene& scene)
    : grid(scene.domain, scene.simulation.dimensions, scene.fluid.spacing,
           2 * scene.fluid.smoothing * scene.fluid.spacing),
      obstacles(geometry::gather_obstacles(scene, grid, 0.25 * scene.fluid.spacing / grid.cell_width())),
      variant(geometry::Variant::of(grid, obstacles)),
      spacing(scene.fluid.spacing),
      rest_density(scene.fluid.density),
      expected_speed(highest_speed(scene, grid)),
      sound_speed(
          scene.fluid.sound_speed.value_or(expected_speed > 0 ? 10 * expected_speed : calm_sound_speed)),
      record(describe_fluid(scene, grid, sound_speed)),
      encoding(space::Encoding::of(scene.simulation.precision, scene.output.ids, sound_speed)),
      sleeps(scene.simulation.sleep),
      meets_solids(has_free_solids(scene) || !std::ranges::all_of(scene.colliders, geometry::is_obstacle)) {}

std::uint64_t Model::to_ticks(double seconds) const {
  return static_cast<std::uint64_t>(std::min(std::round(seconds / record.tick), 0x1p62));
}

double Model::particles_per_cell() const {
  const glm::dvec3 across = grid.cell_size() / spacing;
  return across.x * across.z * (grid.dimensions() == 3 ? across.y : 1);
}

ModelBuffers::ModelBuffers(gpu::Context& context, const Model& model, solids::Solids* scene_solids)
    : grid(context.queue().upload("grid", model.grid.record())),
      obstacles(context.queue().upload("obstacles", model.obstacles)),
      fluid(context.queue().upload("fluid constants", model.record)),
      reductions(context, "reductions", sizeof(StepReductions)),
      solids(scene_solids) {
  if (solids != nullptr)
    wall_profile =
        context.queue().upload("wall profile", WallProfile::of(model.record, model.grid.dimensions()));
}

gpu::Bindings ModelBuffers::bindings() const {
  const gpu::Bindings own{{"grid", grid},
                          {"obstacles", obstacles},
                          {"fluid", fluid},
                          {"reductions", reductions},
                          {"wall_profile", wall_profile}};
  return solids != nullptr ? own + solids->surfaces().bindings() : own;
}

}  // namespace myriad::fluid
