#include "scene/bodies.hpp"

#include <charconv>
#include <glm/common.hpp>

#include "geometry/triangles.hpp"

namespace myriad::scene {

std::uint32_t copies_of(const Body& body) {
  const Vec3 count = body.repeat.value_or(Repeat{}).count;
  return static_cast<std::uint32_t>(count[0] * count[1] * count[2]);
}

Vec3 shift_of_copy(const Body& body, std::uint32_t copy) {
  const Repeat repeat = body.repeat.value_or(Repeat{});
  Vec3 shift;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const auto count = static_cast<std::uint32_t>(repeat.count.at(axis));
    shift.at(axis) = repeat.step.at(axis) * (copy % count);
    copy /= count;
  }
  return shift;
}

Box box_around_copies(const Body& body) {
  using geometry::to_glm;
  const Box first = geometry::box_around(body.shape);
  const glm::dvec3 last = to_glm(shift_of_copy(body, copies_of(body) - 1));
  return {geometry::to_vec3(to_glm(first.min) + glm::min(last, 0.0)),
          geometry::to_vec3(to_glm(first.max) + glm::max(last, 0.0))};
}

std::string name_of_copy(const Body& body, const std::string& name, std::uint32_t copy) {
  return body.repeat && !name.empty() ? name + '_' + std::to_string(copy) : name;
}

void add_body_names(std::vector<std::string>& names, const Scene& scene) {
  for (std::size_t index = 0; index < scene.bodies.size(); ++index) {
    const Body& body = scene.bodies[index];
    const std::string name = body.name.empty() ? "body" + std::to_string(index) : body.name;
    for (std::uint32_t copy = 0; copy < copies_of(body); ++copy)
      names.push_back(name_of_copy(body, name, copy));
  }
}

BodyNumbers::BodyNumbers(const Scene& scene) {
  std::uint32_t first = 0;
  for (std::size_t index = 0; index < scene.bodies.size(); first += copies_of(scene.bodies[index++]))
    add(scene.bodies[index], index, first);
}

void BodyNumbers::add(const Body& body, std::size_t index, std::uint32_t first) {
  if (!body.name.empty()) entries_.emplace(body.name, Entry{index, first, body.repeat ? copies_of(body) : 0});
}

std::optional<std::size_t> BodyNumbers::erase(const std::string& name) {
  const auto found = entries_.find(name);
  if (found == entries_.end() || found->second.copies > 0) return std::nullopt;
  return entries_.extract(found).mapped().index;
}

std::optional<std::uint32_t> BodyNumbers::find(std::string_view name) const {
  const auto found = entries_.find(name);
  return found != entries_.end() && found->second.copies == 0 ? found->second.first : find_copy(name);
}

std::optional<std::uint32_t> BodyNumbers::find_copy(std::string_view name) const {
  const std::size_t mark = name.rfind('_');
  const auto found = entries_.find(name.substr(0, mark));
  if (mark == std::string_view::npos || found == entries_.end()) return std::nullopt;
  std::uint32_t copy = 0;
  std::from_chars(name.data() + mark + 1, name.data() + name.size(), copy);
  if (copy >= found->second.copies || std::to_string(copy) != name.substr(mark + 1)) return std::nullopt;
  return found->second.first + copy;
}

}  // namespace myriad::scene

std::size_t myriad::count_bodies(const Scene& scene) {
  std::size_t count = 0;
  for (const Body& body : scene.bodies) count += scene::copies_of(body);
  return count;
}
