#include "geometry/right_triangles.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

namespace myriad::geometry {
namespace {

/// A triangle is halved at the middle of its long side. Each node has the greatest error that it, or any node
/// that needs it, would mend, so both triangles on that side are halved together.
class Bisections {
 public:
  Bisections(std::span<const float> heights, glm::ivec2 nodes)
      : heights_(heights),
        last_(nodes - 1),
        end_((last_ + root_side - 1) / root_side * root_side),
        errors_(static_cast<std::size_t>(end_.x + 1) * (end_.y + 1)) {
    for (int step = 1; step < root_side; step *= 2) {
      each_node({step, 0}, step, [&](glm::ivec2 node) { note(node, {step, 0}, {step / 2, step / 2}); });
      each_node({0, step}, step, [&](glm::ivec2 node) { note(node, {0, step}, {step / 2, step / 2}); });
      each_node({step, step}, step,
                [&](glm::ivec2 node) { note(node, diagonal_through(node, step), {step, 0}); });
    }
  }

  std::vector<Triangle> triangles(float tolerance) const {
    constexpr int half = root_side / 2;
    std::vector<Triangle> found;
    each_node({half, half}, half, [&](glm::ivec2 centre) {
      if (found.size() > max_mesh_triangles) return;
      const glm::ivec2 along = diagonal_through(centre, half);
      add(found, tolerance, centre - along, centre + along, centre + turned(along));
      add(found, tolerance, centre + along, centre - along, centre - turned(along));
    });
    return found;
  }

 private:
  static constexpr int root_side = 32;

  static glm::ivec2 turned(glm::ivec2 way) { return {-way.y, way.x}; }

  // From the centre of a square to a corner. Its diagonal ends at the centre of the next greater square.
  static glm::ivec2 diagonal_through(glm::ivec2 centre, int step) {
    return {step, (centre.x / (2 * step) + centre.y / (2 * step)) % 2 == 0 ? step : -step};
  }

  void each_node(glm::ivec2 first, int step, const auto& visit) const {
    for (int y = first.y; y <= end_.y; y += 2 * step)
      for (int x = first.x; x <= end_.x; x += 2 * step) visit(glm::ivec2(x, y));
  }

  std::uint32_t number_of(glm::ivec2 node) const { return node.y * (last_.x + 1) + node.x; }
  float height_at(glm::ivec2 node) const { return heights_[number_of(glm::min(node, last_))]; }
  std::size_t slot_of(glm::ivec2 node) const {
    return static_cast<std::size_t>(node.y) * (end_.x + 1) + node.x;
  }

  // The node halves the side from -along to +along. Four nodes need it, at `child` turned by quarters.
  void note(glm::ivec2 node, glm::ivec2 along, glm::ivec2 child) {
    const int ring = std::min({node.x, node.y, last_.x - node.x, last_.y - node.y});
    float error = ring == 0 || ring == 1
                      ? HUGE_VALF
                      : std::abs((height_at(node - along) + height_at(node + along)) / 2 - height_at(node));
    for (int quarter = 0; quarter < 4; ++quarter, child = turned(child))
      if (glm::clamp(node + child, glm::ivec2(0), end_) == node + child)
        error = std::max(error, errors_[slot_of(node + child)]);
    errors_[slot_of(node)] = error;
  }

  // The right angle is at `apex`.
  void add(std::vector<Triangle>& found, float tolerance, glm::ivec2 first, glm::ivec2 second,
           glm::ivec2 apex) const {
    const glm::ivec2 middle = (first + second) / 2;
    const glm::ivec2 farthest = glm::max(glm::max(first, second), apex);
    if (2 * middle == first + second && errors_[slot_of(middle)] > tolerance) {
      add(found, tolerance, apex, first, middle);
      add(found, tolerance, second, apex, middle);
    } else if (glm::min(farthest, last_) == farthest) {
      found.push_back({number_of(first), number_of(second), number_of(apex)});
    }
  }

  std::span<const float> heights_;
  glm::ivec2 last_;
  glm::ivec2 end_;  ///< Of the squares that cover the grid
  std::vector<float> errors_;
};

}  // namespace

std::vector<Triangle> right_triangles(std::span<const float> heights, glm::ivec2 nodes, float tolerance) {
  return Bisections(heights, nodes).triangles(tolerance);
}

}  // namespace myriad::geometry
