#include "deformable/network.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "myriad/error.hpp"

namespace myriad::deformable {

void Network::add_node(std::uint32_t piece, const glm::dvec3& start, double mass, const NodeTraits& own,
                       const Hold& hold) {
  std::uint32_t flags = 0;
  if (hold.is_firm()) {
    Material& material = pieces[piece].material;
    material.has_pins = 1;
    material.anchor = size();
    flags |= pinned_bit;
  }
  if (hold.pin != nullptr && !(hold.is_firm() && hold.pin->to.empty())) {
    carried.push_back({size(), hold});
    flags |= carried_bit;
  }
  starts.push_back(start);
  traits.push_back(own);
  nodes.emplace_back(0, flags, bits_of(mass), piece);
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

glm::dvec3 Network::contact_point(std::uint32_t node) const {
  const std::size_t first_proxy = pieces.back().surface.end - tethers.size() / 2;
  if (node < first_proxy) return starts[node];
  const glm::vec3 to_skin = glm::vec3(std::bit_cast<glm::vec4>(tethers[2 * (node - first_proxy) + 1])) *
                            glm::vec3(pieces[nodes[node].w].material.cell_size);
  return starts[node] + glm::dvec3((1 - traits[node].radius / traits[node].cover) * to_skin);
}

double Network::constant_stiffness(std::uint32_t node, double substep, double bending_step) const {
  const double bending_mass = traits[node].bending * bending_step * bending_step / stable_bending_product;
  return contact_margin * traits[node].constant +
         std::max(bending_mass - mass_of(node), 0.0) / stable_square(substep);
}

bool Network::needs_levels(double substep, double bending_step) const {
  for (std::uint32_t node = 0; node < size(); ++node) {
    const double stiffness =
        contact_margin * traits[node].membrane + constant_stiffness(node, substep, bending_step);
    if (!is_pinned(node) && stiffness * stable_square(substep) > mass_of(node)) return true;
  }
  return false;
}

}  // namespace myriad::deformable
