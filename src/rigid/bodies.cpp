#include "rigid/bodies.hpp"

#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>
#include <map>

namespace myriad::rigid {
namespace {

// Along a body's longest side.
constexpr double samples_across_box = 6;
constexpr double samples_across_mesh = 12;

// The share of its depth that a contact undoes in a step. Under a heavier body it would ring at that.
constexpr double stiffest_contact = 0.15;
constexpr double greatest_mass_ratio = 16;
// A body at rest then sinks into what it lies on by about 1/3,000 of its size.
constexpr double steps_per_fall = 250;

struct ContactSamples {
  std::uint32_t count = 0;
  float stiffness = 0;

  void describe(gpu::RecordLayout& record) const {
    record.named("ContactSamples").field("count", count).field("stiffness", stiffness);
  }
};

Inertia inertia_of(const collision::Part& part, bool flat) {
  const glm::dmat3 tensor = part.mass_properties.inertia / part.mass_properties.volume;
  glm::dmat3 inverse(0);
  if (flat) {
    inverse[1][1] = 1 / tensor[1][1];
  } else {
    inverse = glm::inverse(tensor);
  }
  Inertia inertia;
  for (int row = 0; row < 3; ++row) {
    inertia.rows.at(row) = glm::vec4(tensor[row], 0);
    inertia.inverse_rows.at(row) = glm::vec4(inverse[row], 0);
  }
  return inertia;
}

// From the body's centre.
std::vector<glm::dvec3> samples_of(const collision::Part& part, const glm::dvec3& axes) {
  if (part.shape.is(collision::ShapeKind::sphere)) return {glm::dvec3(0)};
  const glm::dvec3 half = glm::dvec3(part.shape.half_size) * axes;
  const double longest = 2 * std::max({half.x, half.y, half.z});
  std::vector<glm::dvec3> samples;
  if (part.shape.is(collision::ShapeKind::box)) {
    const glm::ivec3 gaps(glm::max(glm::ceil(2.0 * half / longest * samples_across_box), 2.0) * axes);
    geometry::CellBox{glm::ivec3(0), gaps + 1}.for_each([&](glm::ivec3 site) {
      const glm::dvec3 place = (2.0 * glm::dvec3(site) / glm::dvec3(glm::max(gaps, 1)) - 1.0) * axes;
      if (glm::any(glm::equal(glm::abs(place), glm::dvec3(1)))) samples.push_back(place * half);
    });
    return samples;
  }
  // Of the vertices in one cube, the outermost stands for all.
  const double pitch = longest / samples_across_mesh;
  std::map<std::array<double, 3>, glm::dvec3> outermost;
  for (const glm::dvec3& vertex : geometry::subdivided(part.surface, pitch).vertices) {
    const glm::dvec3 arm = (vertex - part.centre) * axes;
    glm::dvec3& kept = outermost.try_emplace(geometry::to_vec3(glm::floor(arm / pitch)), arm).first->second;
    if (glm::length(arm) > glm::length(kept)) kept = arm;
  }
  for (const auto& [cube, arm] : outermost) samples.push_back(arm);
  return samples;
}

// The mass that a contact may have to damp, in masses of the body whose step bounds that damping.
double mass_ratio_of(const collision::Model& model) {
  const auto bodies = std::span(model.parts).subspan(model.frame.first_body, model.scene->bodies.size());
  if (bodies.empty()) return 1;
  const auto [lightest, heaviest] = std::ranges::minmax_element(bodies, {}, &collision::Part::mass);
  return std::min(heaviest->mass / lightest->mass, greatest_mass_ratio);
}

}  // namespace

double longest_step_of_bodies(const collision::Model& model) {
  const Simulation& simulation = model.scene->simulation;
  const double gravity = std::max(glm::length(model.flatten(simulation.gravity)), 9.81);
  const double slowing = std::sqrt(mass_ratio_of(model)) * steps_per_fall;
  double step = HUGE_VAL;
  for (std::uint32_t body = model.frame.first_body; body < model.frame.bodies_end; ++body) {
    const double size = std::pow(model.parts[body].mass_properties.volume, 1.0 / simulation.dimensions);
    step = std::min(step, std::sqrt(size / gravity) / slowing);
  }
  return step;
}

std::vector<gpu::Shader> Bodies::shaders() {
  const std::string records = gpu::declare_records<BodyLoads, Inertia, ContactSamples>();
  return {collision::shape_shader("rigid/find_contacts", records),
          collision::shape_shader("rigid/solve_contacts", records),
          collision::shape_shader("rigid/integrate", records)};
}

Bodies::Bodies(gpu::Context& context, const collision::Model& model, const collision::Surfaces& surfaces)
    : body_loads_(context, "forces on solids", std::max(model.frame.bodies_end, 1U) * sizeof(BodyLoads)),
      inertias_(context, "inertias", (model.scene->bodies.size() + 1) * sizeof(Inertia)),
      collisions_(context),
      moves_(context) {
  std::vector<Inertia> inertias;
  std::vector<gpu::Row> samples;
  for (std::uint32_t shape = model.frame.first_body; shape < model.frame.bodies_end; ++shape) {
    inertias.push_back(inertia_of(model.parts[shape], model.scene->simulation.dimensions == 2));
    for (const glm::dvec3& arm : samples_of(model.parts[shape], model.frame.axes))
      samples.emplace_back(glm::uvec3(gpu::row_of({arm, 0})), shape);
  }
  context.queue().write(inertias_, std::as_bytes(std::span(inertias)));
  samples_ = gpu::Table(context, "points of bodies", samples);
  for (gpu::Table* table : {&friction_springs_, &old_friction_springs_, &found_contacts_})
    *table = gpu::Table(context, "contacts of bodies", samples.size());

  const gpu::Bindings bindings =
      surfaces.bindings() + surfaces.contact_loads.windows().front() +
      gpu::Bindings{{"samples", collisions_.constants(ContactSamples{
                                    static_cast<std::uint32_t>(samples.size()),
                                    static_cast<float>(stiffest_contact / mass_ratio_of(model))})},
                    {"sample_rows", samples_},
                    {"friction_springs", friction_springs_},
                    {"old_friction_springs", old_friction_springs_},
                    {"found_contacts", found_contacts_},
                    {"inertias", inertias_},
                    {"body_loads", body_loads_},
                    {"fluid_loads", surfaces.fluid_loads.taken()},
                    {"contact_loads", surfaces.contact_loads.taken()}};
  if (!samples.empty()) {
    collisions_.add(context.kernel(shaders()[0]).over(samples.size(), bindings));
    collisions_.add(context.kernel(shaders()[1]).over(samples.size(), bindings));
  }
  if (model.wet || !samples.empty())
    moves_.add(context.kernel(shaders()[2]).over(model.frame.bodies_end, bindings));
}

}  // namespace myriad::rigid
