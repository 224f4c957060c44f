#include "geometry/animation.hpp"

#include <algorithm>

namespace myriad::geometry {

glm::dmat4 matrix_of(const JointMatrix& rows) {
  glm::dmat4 matrix(1);
  for (int row = 0; row < 3; ++row)
    for (int column = 0; column < 4; ++column) matrix[column][row] = rows.at(row).at(column);
  return matrix;
}

JointMatrix rows_of(const glm::dmat4& matrix) {
  JointMatrix rows{};
  for (int row = 0; row < 3; ++row)
    for (int column = 0; column < 4; ++column)
      rows.at(row).at(column) = static_cast<float>(matrix[column][row]);
  return rows;
}

std::span<const MorphShift> morphs_of(const Animation& animation, std::size_t vertex) {
  return std::ranges::equal_range(animation.morphs, vertex, {},
                                  [](const MorphShift& morph) -> std::size_t { return morph.vertex; });
}

glm::dvec3 posed(const Animation& animation, std::size_t pose, std::size_t vertex, glm::dvec3 rest) {
  for (const auto& [own, target, shift] : morphs_of(animation, vertex))
    rest += glm::dvec3(shift[0], shift[1], shift[2]) *
            double{animation.morph_weights[pose * target_count(animation) + target]};
  const glm::dvec4 position(rest, 1);
  glm::dvec3 sum = to_glm(animation.origin);
  for (const auto& [joints, weights] : skin_of(animation, vertex))
    for (std::size_t slot = 0; slot < joints.size(); ++slot) {
      if (weights[slot] == 0) continue;
      const JointMatrix& joint = animation.poses[pose * animation.joints + joints[slot]];
      for (int row = 0; row < 3; ++row)
        for (int column = 0; column < 4; ++column)
          sum[row] += position[column] * joint[row][column] * weights[slot];
    }
  return sum;
}

}  // namespace myriad::geometry
