#include "rigid/model.hpp"

#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>
#include <numbers>

#include "geometry/rod.hpp"
#include "rigid/features.hpp"
#include "rigid/kinematics.hpp"

namespace myriad::rigid {
namespace {

using collision::Part;
using collision::ShapeKind;

constexpr double most_load = 400;

// Bodies of very unlike masses seldom lie on each other, so the lighter may then be pressed further in, by 5%
// of its size.
double load_at(double ratio_of_masses) {
  return std::max(std::min(ratio_of_masses, most_load), std::min(ratio_of_masses, 2e5) / 20);
}

double least_half_size(const collision::Model& model, const Part& part) {
  const glm::dvec3 half(part.shape.half_size);
  if (part.shape.is(ShapeKind::sphere)) return half.x;
  return std::min({half.x, half.z, model.scene->simulation.dimensions == 3 ? half.y : HUGE_VAL});
}

// The edge of a cube of its volume, but less for a thin plate.
double size_of(const collision::Model& model, const Part& part) {
  return std::min(std::pow(part.mass_properties.volume, 1.0 / model.scene->simulation.dimensions),
                  8 * least_half_size(model, part));
}

// In two dimensions, for each metre along y.
double area_of(const collision::Model& model, const Part& part) {
  const bool flat = model.scene->simulation.dimensions == 2;
  const glm::dvec3 size = 2.0 * glm::dvec3(part.shape.half_size);
  if (part.shape.is(ShapeKind::sphere)) return std::numbers::pi * size.x * (flat ? 1 : size.x);
  if (part.shape.is(ShapeKind::box))
    return 2 * (flat ? size.x + size.z : glm::dot(size, {size.y, size.z, size.x}));
  double area = 0;
  for (const auto& [a, b, c] : part.surface.faces) {
    const std::vector<glm::dvec3>& points = part.surface.vertices;
    area += glm::length(glm::cross(points[b] - points[a], points[c] - points[a])) / 2;
  }
  return flat ? area / size.y : area;
}

bool is_fixed_box(const Part& part) {
  return part.shape.is(ShapeKind::box) && (part.shape.roles & collision::role::rigid) != 0 &&
         (part.shape.roles & collision::role::moves) == 0;
}

std::uint32_t buried_faces(const collision::Model& model, const Part& part) {
  if (!is_fixed_box(part) || (part.shape.roles & collision::role::wall) != 0) return 0;
  const glm::dvec3 half(part.shape.half_size);
  const double slack = 1e-6 * glm::length(half);
  std::uint32_t buried = 0;
  for (int face = 0; face < 6; ++face) {
    // The face, lifted a little off the box.
    glm::dvec3 centre = part.centre;
    glm::dvec3 extent = half - slack;
    centre[face % 3] += (face < 3 ? -1 : 1) * (half[face % 3] + slack);
    extent[face % 3] = 0;
    const auto covers = [&](const Part& other) {
      const glm::dvec3 excess = glm::abs(centre - other.centre) + extent - glm::dvec3(other.shape.half_size);
      return is_fixed_box(other) &&
             glm::all(glm::lessThanEqual(excess * glm::dvec3(model.frame.axes), glm::dvec3(0)));
    };
    const auto colliders = std::span(model.parts).first(model.frame.first_body);
    if (model.frame.axes[face % 3] > 0 && std::ranges::any_of(colliders, covers)) buried |= 1U << face;
  }
  return buried;
}

struct Geometry {
  Form form;
  Hull hull;  ///< Or what another form has in its place
};

Geometry geometry_of_rod(const Part& part, const Rod& rod, RodEnds ends) {
  const glm::dvec3 half = (geometry::to_glm(rod.to) - geometry::to_glm(rod.from)) / 2.0;
  const glm::dvec3 middle = geometry::to_glm(rod.from) + half - part.centre;
  const glm::dmat3 axes = geometry::axes_round(glm::normalize(half));
  const double thinnest = ends == RodEnds::round ? rod.radius : std::min(rod.radius, glm::length(half));
  return {ends == RodEnds::round ? Form::capsule : Form::cylinder,
          {.rows = {gpu::row_of({axes[0], rod.radius}), gpu::row_of({axes[2], glm::length(half)}),
                    gpu::row_of({middle, 0})},
           .inner_radius = std::max(thinnest - glm::length(middle), 0.0)}};
}

Geometry geometry_of(const collision::Model& model, const Part& part, const Shape* shape) {
  if (part.surface.faces.empty() || (part.shape.roles & collision::role::rigid) == 0)
    return {
        part.shape.is(ShapeKind::sphere) ? Form::sphere : Form::box,
        {.rows = {}, .inner_radius = std::max(least_half_size(model, part) - glm::length(part.middle), 0.0)}};
  if (shape != nullptr && model.scene->simulation.dimensions == 3)
    if (const auto rod = geometry::placed_rod(*shape)) return geometry_of_rod(part, rod->first, rod->second);
  if (part.body != nullptr)
    if (std::optional<Hull> hull = hull_of(part.surface, part.centre)) return {Form::hull, std::move(*hull)};
  return {Form::triangles, {bends_of(part.surface)}};
}

// The tensor and its inverse, for each kg.
std::array<glm::dmat3, 2> inertia_of(const collision::Model& model, const Part& part) {
  if (part.body == nullptr) return {glm::dmat3(0), glm::dmat3(0)};
  const glm::dmat3 tensor = part.mass_properties.inertia / part.mass_properties.volume;
  if (model.scene->simulation.dimensions == 3) return {tensor, glm::inverse(tensor)};
  glm::dmat3 inverse(0);
  inverse[1][1] = 1 / tensor[1][1];
  return {tensor, inverse};
}

// Of a part's rows, these depend on its shape alone.
constexpr std::size_t kind_row = 7;
constexpr std::size_t first_shape_row = 8;

std::array<gpu::Row, part_rows> rows_of_part(const collision::Model& model, const Part& part,
                                             const Collider* collider, const Geometry& geometry,
                                             std::size_t first_feature) {
  const Body plain{
      .friction = part.shape.friction,
      .restitution = collider != nullptr ? collider->restitution : model.scene->domain.restitution};
  const Body& body = part.body != nullptr ? *part.body : plain;
  const auto [tensor, inverse] = inertia_of(model, part);
  return {gpu::row_of({tensor[0], 0}),
          gpu::row_of({tensor[1], 0}),
          gpu::row_of({tensor[2], 0}),
          gpu::row_of({inverse[0], 0}),
          gpu::row_of({inverse[1], 0}),
          gpu::row_of({inverse[2], 0}),
          gpu::row_of({body.restitution, body.static_friction.value_or(body.friction), body.rolling_friction,
                       size_of(model, part)}),
          gpu::Row(body.collision_group, body.collision_mask, static_cast<std::uint32_t>(geometry.form),
                   buried_faces(model, part)),
          gpu::Row(first_feature, geometry.hull.vertices, geometry.hull.faces, 0),
          gpu::row_of({geometry.hull.inner_radius, collider != nullptr ? rigid::top_speed(*collider) : 0,
                       part.mass_properties.volume, part.body != nullptr ? area_of(model, part) : 0})};
}

}  // namespace

PartTables::PartTables(const collision::Model& model) {
  if (model.frame.bodies() == 0) return;
  for (const Part& part : model.parts) {
    const Collider* collider =
        part.first_shape < model.frame.first_body ? &model.scene->colliders[part.first_shape] : nullptr;
    const Shape* shape = collider != nullptr && !collider->hollow ? &collider->shape : nullptr;
    const Geometry geometry = geometry_of(model, part, part.body != nullptr ? &part.body->shape : shape);
    std::ranges::copy(rows_of_part(model, part, collider, geometry, features.size()),
                      std::back_inserter(parts));
    features.insert(features.end(), geometry.hull.rows.begin(), geometry.hull.rows.end());
    has_triangles |= geometry.form == Form::triangles;
  }
}

std::array<gpu::Row, part_rows> PartTables::rows_of_newcomer(const collision::Model& model,
                                                             const Part& part) const {
  if (!part.twin) return rows_of_part(model, part, nullptr, geometry_of(model, part, nullptr), 0);
  const std::span<const gpu::Row> twin = std::span(parts).subspan(std::size_t{*part.twin} * part_rows);
  std::array<gpu::Row, part_rows> rows =
      rows_of_part(model, part, nullptr, {static_cast<Form>(twin[kind_row].z), {}}, 0);
  std::copy_n(&twin[first_shape_row], part_rows - first_shape_row, &rows[first_shape_row]);
  return rows;
}

// The load is that under a heavier body, under a pile, or in a chain.
Scales::Scales(const collision::Model& model) {
  constexpr double ordinary = 50;
  constexpr double in_a_chain = 200;
  const Scene& scene = *model.scene;
  for (const Part& part : std::span(model.parts).subspan(model.frame.first_body, scene.bodies.size())) {
    size = std::min(size, size_of(model, part));
    lightest = std::min(lightest, part.mass);
    heaviest = std::max(heaviest, part.mass);
  }
  for (const Rope& rope : scene.ropes) size = std::min(size, 4 * rope.length / rope.segments);
  const double in_a_pile = 4 * std::pow(count_bodies(scene), 1.0 / scene.simulation.dimensions);
  load = std::max({load_at(heaviest / lightest), std::min(in_a_pile, most_load),
                   scene.joints.empty() ? ordinary : in_a_chain});
  const double gravity = std::max(glm::length(model.flatten(scene.simulation.gravity)), 9.81);
  time = std::sqrt(size / gravity);
  speed = std::sqrt(size * gravity);
}

bool Scales::suit(const collision::Model& model, const Part& part) const {
  const double ratio = std::max(heaviest, part.mass) / std::min(lightest, part.mass);
  return 2 * size_of(model, part) >= size && load_at(ratio) <= 2 * load;
}

// A contact sinks by about g h^2 for each weight that it bears, which at the expected load is then a quarter
// of a percent of the body's size.
double substep_of_bodies(const collision::Model& model) {
  if (model.frame.bodies() == 0) return HUGE_VAL;
  const Scales scales(model);
  return model.scene->simulation.body_step.value_or(scales.time / (28 * std::sqrt(scales.load)));
}

double longest_step_of_bodies(const collision::Model& model) {
  if (model.frame.bodies() == 0) return HUGE_VAL;
  constexpr double most_substeps = 32;
  // A step takes a collider's velocity to be constant.
  const bool has_drivers = std::ranges::any_of(model.scene->colliders, collision::is_kinematic);
  const double substep = substep_of_bodies(model);
  return std::clamp(std::min(Scales(model).time / 16, has_drivers ? 1.0 / 240 : 1.0 / 60), substep,
                    most_substeps * substep);
}

Settings settings_of(const collision::Model& model, std::uint32_t steps_in_a_fluid_step) {
  const Simulation& simulation = model.scene->simulation;
  const Scales scales(model);
  double longest_segment = 0;
  for (const Rope& rope : model.scene->ropes)
    longest_segment = std::max(longest_segment, rope.length / rope.segments);
  const double substep = substep_of_bodies(model);
  return {
      .substep = static_cast<float>(substep),
      .push_speed = static_cast<float>(0.5 * scales.speed),
      .impact_speed = static_cast<float>(0.1 * scales.speed),
      .sticking_speed = static_cast<float>(0.01 * scales.speed),
      .sleep_speed = static_cast<float>(simulation.sleep_speed.value_or(0.01 * scales.speed)),
      .sleep_time = simulation.sleep ? static_cast<float>(std::max(0.5, 3 * scales.time)) : 0,
      .steps_in_a_fluid_step = static_cast<float>(steps_in_a_fluid_step),
      .particle_step = has_plain_particles(*model.scene) ? static_cast<float>(simulation.particle_step) : 0,
      .water_density = static_cast<float>(model.scene->fluid.density),
      .spacing = static_cast<float>(model.scene->fluid.spacing),
      .rope_reach = static_cast<float>(std::max(longest_segment, 3 * model.scene->fluid.spacing)),
      .is_in_sph = model.wet && model.spray_rows == 0 ? 1U : 0U,
      .most_substeps =
          static_cast<std::uint32_t>(std::max(std::ceil(model.longest_step / substep - 0.005), 1.0)),
      .joints = static_cast<std::uint32_t>(model.scene->joints.size()),
      .ropes = static_cast<std::uint32_t>(model.scene->ropes.size()),
      .meets_nodes = model.bodies_meet_nodes() ? 1U : 0U};
}

}  // namespace myriad::rigid
