#pragma once

#include <functional>

#include "deformable/network.hpp"
#include "myriad/scene.hpp"

namespace myriad::deformable {

/// The surfaces of a network's pieces, as they stand at some time.
struct Stance {
  std::span<const Triangle> faces;                    ///< By node
  std::function<glm::dvec3(std::uint32_t)> point_of;  ///< m, for a node
  double touching = 0;                                ///< m; surfaces that are nearer have no sides
};

/// For each face: `tangled_bit` if it is through or on a face of its own piece, and `crossed_bit` if of
/// another. It looks only at the pairs of pieces, by number, for which `matters` holds.
std::vector<std::uint32_t> find_crossings(const Network& network, const Stance& stance,
                                          const std::function<bool(std::uint32_t, std::uint32_t)>& matters);

/// Marks the vertices of slivers and of faces that start through or on each other, and those that start near
/// another part of their own cloth.
void mark_tangles(Network& network, const Scene& scene, std::span<const Triangle> faces, double touching);

}  // namespace myriad::deformable
