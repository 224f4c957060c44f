#pragma once

#include <span>

#include "geometry/triangles.hpp"

namespace myriad::geometry {

glm::dmat4 matrix_of(const JointMatrix& rows);
MYRIAD_INTERNAL_API JointMatrix rows_of(const glm::dmat4& matrix);

inline std::size_t pose_count(const Animation& animation) {
  return animation.poses.size() / animation.joints;
}

inline std::size_t target_count(const Animation& animation) {
  return animation.morph_weights.size() / pose_count(animation);
}

inline std::span<const SkinWeights> skin_of(const Animation& animation, std::size_t vertex) {
  return std::span(animation.skin).subspan(vertex * animation.sets, animation.sets);
}

MYRIAD_INTERNAL_API std::span<const MorphShift> morphs_of(const Animation& animation, std::size_t vertex);

/// Where a vertex that rests at `rest` is in one of the poses.
glm::dvec3 posed(const Animation& animation, std::size_t pose, std::size_t vertex, glm::dvec3 rest);

}  // namespace myriad::geometry
