#include "deformable/network.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <glm/vector_relational.hpp>

#include "myriad/error.hpp"

namespace myriad::deformable {

void Network::add_node(std::uint32_t piece, const glm::dvec3& start, double mass, double radius,
                       const Pin* pin) {
  if (pin != nullptr) {
    Material& material = pieces[piece].material;
    material.has_pins = 1;
    material.anchor = size();
    if (!pin->to.empty()) carried.push_back({size(), pin});
  }
  starts.push_back(start);
  radii.push_back(static_cast<float>(radius));
  nodes.emplace_back(0, pin != nullptr ? pinned_bit : 0, bits_of(mass), piece);
}

void Network::link(std::uint32_t node, std::size_t first_row, std::size_t count) {
  nodes[node].x = static_cast<std::uint32_t>(first_row);
  nodes[node].y |= static_cast<std::uint32_t>(count) << links_shift;
}

void Network::require_room(double more, const std::string& key) const {
  if (size() + more <= max_nodes) return;
  throw SceneError(key,
                   fmt::format("gives about {:.3g} vertices, and the limit for all cloths and soft bodies "
                               "together is {}",
                               more, max_nodes));
}

const Pin* PinFinder::at(const glm::dvec3& point) {
  const Pin* first = nullptr;
  for (std::size_t index = pins_.size(); index-- > 0;) {
    const Pin& pin = pins_[index];
    if (glm::clamp(point, geometry::to_glm(pin.min) - slack_, geometry::to_glm(pin.max) + slack_) != point)
      continue;
    used_[index] = true;
    first = &pin;
  }
  return first;
}

void PinFinder::require_all_used(const std::string& key) const {
  const auto unused = std::ranges::find(used_, false);
  if (unused == used_.end()) return;
  throw SceneError(fmt::format("{}.pin[{}]", key, unused - used_.begin()),
                   "holds no vertex; make the box larger, or move it onto the shape");
}

}  // namespace myriad::deformable
