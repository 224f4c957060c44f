#include "rigid/model.hpp"

#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>
#include <ranges>

#include "geometry/rod.hpp"
#include "rigid/features.hpp"
#include "rigid/kinematics.hpp"

namespace myriad::rigid {
namespace {

using collision::Part;
using collision::ShapeKind;

auto bodies_of(const collision::Model& model) {
  return model.parts | std::views::filter([](const Part& part) { return part.body != nullptr; });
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

struct Scales {
  double time;   ///< s, in which the smallest body falls half its size
  double speed;  ///< m/s, that it then has
};

Scales scales_of(const collision::Model& model) {
  const double gravity = std::max(glm::length(model.flatten(model.scene->simulation.gravity)), 9.81);
  double size = HUGE_VAL;
  for (const Part& part : bodies_of(model)) size = std::min(size, size_of(model, part));
  return {std::sqrt(size / gravity), std::sqrt(size * gravity)};
}

// How many times its own weight a body may have to bear: under a heavier one, under a pile, or in a chain.
double expected_load(const collision::Model& model) {
  constexpr double ordinary = 50;
  constexpr double in_a_chain = 200;
  constexpr double most = 400;
  double lightest = HUGE_VAL;
  double heaviest = 0;
  for (const Part& part : bodies_of(model)) {
    lightest = std::min(lightest, part.mass);
    heaviest = std::max(heaviest, part.mass);
  }
  const double in_a_pile = 2 * std::pow(model.frame.bodies(), 1.0 / model.scene->simulation.dimensions);
  return std::clamp(std::max({heaviest / lightest, in_a_pile, model.scene->joints.empty() ? 0 : in_a_chain}),
                    ordinary, most);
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

void add_inertia(std::vector<gpu::Row>& rows, const collision::Model& model, const Part& part) {
  glm::dmat3 tensor(0);
  glm::dmat3 inverse(0);
  if (part.body != nullptr) {
    tensor = part.mass_properties.inertia / part.mass_properties.volume;
    if (model.scene->simulation.dimensions == 3) {
      inverse = glm::inverse(tensor);
    } else {
      inverse[1][1] = 1 / tensor[1][1];
    }
  }
  for (const glm::dmat3& matrix : {tensor, inverse})
    for (int column = 0; column < 3; ++column) rows.push_back(gpu::row_of({matrix[column], 0}));
}

}  // namespace

PartTables::PartTables(const collision::Model& model) {
  if (model.frame.bodies() == 0) return;
  for (const Part& part : model.parts) {
    const Collider* collider =
        part.first_shape < model.frame.first_body ? &model.scene->colliders[part.first_shape] : nullptr;
    const Body plain{
        .friction = part.shape.friction,
        .restitution = collider != nullptr ? collider->restitution : model.scene->domain.restitution};
    const Body& body = part.body != nullptr ? *part.body : plain;
    const Shape* shape = collider != nullptr ? &collider->shape : nullptr;
    if (part.body != nullptr) shape = &part.body->shape;
    const Geometry geometry =
        geometry_of(model, part, collider != nullptr && collider->hollow ? nullptr : shape);
    const gpu::Row own_features(features.size(), geometry.hull.vertices, geometry.hull.faces, 0);
    features.insert(features.end(), geometry.hull.rows.begin(), geometry.hull.rows.end());
    has_triangles |= geometry.form == Form::triangles;
    add_inertia(parts, model, part);
    parts.insert(
        parts.end(),
        {gpu::row_of({body.restitution, body.static_friction.value_or(body.friction), body.rolling_friction,
                      size_of(model, part)}),
         gpu::Row(body.collision_group, body.collision_mask, static_cast<std::uint32_t>(geometry.form),
                  buried_faces(model, part)),
         own_features,
         gpu::row_of({geometry.hull.inner_radius, collider != nullptr ? top_speed(*collider) : 0, 0, 0})});
  }
}

// A contact sinks by about g h^2 for each weight that it bears, which at the expected load is then a quarter
// of a percent of the body's size.
double substep_of_bodies(const collision::Model& model) {
  if (model.frame.bodies() == 0) return HUGE_VAL;
  return model.scene->simulation.body_step.value_or(scales_of(model).time /
                                                    (28 * std::sqrt(expected_load(model))));
}

double longest_step_of_bodies(const collision::Model& model) {
  if (model.frame.bodies() == 0) return HUGE_VAL;
  constexpr double most_substeps = 32;
  // A step takes a collider's velocity to be constant.
  const bool has_drivers = std::ranges::any_of(model.scene->colliders, collision::is_kinematic);
  const double substep = substep_of_bodies(model);
  return std::clamp(std::min(scales_of(model).time / 16, has_drivers ? 1.0 / 240 : 1.0 / 60), substep,
                    most_substeps * substep);
}

Settings settings_of(const collision::Model& model, std::uint32_t steps_in_a_fluid_step) {
  const Simulation& simulation = model.scene->simulation;
  const Scales scales = scales_of(model);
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
      .most_substeps =
          static_cast<std::uint32_t>(std::max(std::ceil(model.longest_step / substep - 0.005), 1.0)),
      .joints = static_cast<std::uint32_t>(model.scene->joints.size()),
      .meets_nodes = model.bodies_meet_nodes() ? 1U : 0U};
}

}  // namespace myriad::rigid
