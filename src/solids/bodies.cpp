#include "solids/bodies.hpp"

#include <algorithm>
#include <glm/matrix.hpp>
#include <map>

namespace myriad::solids {
namespace {

// Along a body's longest side.
constexpr double feelers_across_box = 6;
constexpr double feelers_across_mesh = 12;

// The share of its depth that a contact undoes in a step. Under a burden it would ring at that.
constexpr double stiffest_contact = 0.15;

struct Inertia {
  std::array<glm::vec4, 3> rows{};
  std::array<glm::vec4, 3> inverse_rows{};

  void describe(gpu::RecordLayout& record) const {
    record.named("Inertia").field("rows", rows).field("inverse_rows", inverse_rows);
  }
};

struct Feelers {
  std::uint32_t count = 0;
  float stiffness = 0;

  void describe(gpu::RecordLayout& record) const {
    record.named("Feelers").field("count", count).field("stiffness", stiffness);
  }
};

Inertia inertia_of(const Part& part, bool flat) {
  const glm::dmat3 tensor = part.bulk.inertia / part.bulk.volume;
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
std::vector<glm::dvec3> feelers_of(const Part& part, const glm::dvec3& axes) {
  if (part.figure.is(Form::sphere)) return {glm::dvec3(0)};
  const glm::dvec3 half = glm::dvec3(part.figure.half_size) * axes;
  const double longest = 2 * std::max({half.x, half.y, half.z});
  std::vector<glm::dvec3> feelers;
  if (part.figure.is(Form::box)) {
    const glm::ivec3 gaps(glm::max(glm::ceil(2.0 * half / longest * feelers_across_box), 2.0) * axes);
    geometry::CellBox{glm::ivec3(0), gaps + 1}.for_each([&](glm::ivec3 site) {
      const glm::dvec3 place = (2.0 * glm::dvec3(site) / glm::dvec3(glm::max(gaps, 1)) - 1.0) * axes;
      if (glm::any(glm::equal(glm::abs(place), glm::dvec3(1)))) feelers.push_back(place * half);
    });
    return feelers;
  }
  // Of the vertices in one cube, the outermost stands for all.
  const double pitch = longest / feelers_across_mesh;
  std::map<std::array<double, 3>, glm::dvec3> outermost;
  for (const glm::dvec3& vertex : geometry::subdivided(part.surface, pitch).vertices) {
    const glm::dvec3 arm = (vertex - part.centre) * axes;
    glm::dvec3& kept = outermost.try_emplace(geometry::to_vec3(glm::floor(arm / pitch)), arm).first->second;
    if (glm::length(arm) > glm::length(kept)) kept = arm;
  }
  for (const auto& [cube, arm] : outermost) feelers.push_back(arm);
  return feelers;
}

}  // namespace

std::vector<gpu::Shader> Bodies::shaders() {
  const std::string records = gpu::declare_records<Ledger, Inertia, Feelers>();
  return {solid_shader("body_feel", records), solid_shader("body_push", records),
          solid_shader("body_move", records)};
}

Bodies::Bodies(gpu::Context& context, const Model& model, const Surfaces& surfaces)
    : ledgers_(context, "forces on solids", std::max(model.frame.bodies_end, 1U) * sizeof(Ledger)),
      inertias_(context, "inertias", (model.scene->bodies.size() + 1) * sizeof(Inertia)),
      collisions_(context),
      moves_(context) {
  std::vector<Inertia> inertias;
  std::vector<gpu::Row> feelers;
  for (std::uint32_t figure = model.frame.first_body; figure < model.frame.bodies_end; ++figure) {
    inertias.push_back(inertia_of(model.parts[figure], model.scene->simulation.dimensions == 2));
    for (const glm::dvec3& arm : feelers_of(model.parts[figure], model.frame.axes))
      feelers.emplace_back(glm::uvec3(gpu::row_of({arm, 0})), figure);
  }
  context.queue().write(inertias_, std::as_bytes(std::span(inertias)));
  feelers_ = gpu::Table(context, "points of bodies", feelers);
  for (gpu::Table* table : {&grips_, &old_grips_, &felt_})
    *table = gpu::Table(context, "contacts of bodies", feelers.size());

  const gpu::Bindings bindings =
      surfaces.bindings() + surfaces.contact_loads.windows().front() +
      gpu::Bindings{
          {"feelers", collisions_.constants(Feelers{static_cast<std::uint32_t>(feelers.size()),
                                                    static_cast<float>(stiffest_contact / model.burden())})},
          {"feeler_rows", feelers_},
          {"grips", grips_},
          {"old_grips", old_grips_},
          {"felt", felt_},
          {"inertias", inertias_},
          {"ledgers", ledgers_},
          {"fluid_loads", surfaces.fluid_loads.taken()},
          {"contact_loads", surfaces.contact_loads.taken()}};
  if (!feelers.empty()) {
    collisions_.add(context.kernel(shaders()[0]).over(feelers.size(), bindings));
    collisions_.add(context.kernel(shaders()[1]).over(feelers.size(), bindings));
  }
  if (model.wet || !feelers.empty())
    moves_.add(context.kernel(shaders()[2]).over(model.frame.bodies_end, bindings));
}

}  // namespace myriad::solids
