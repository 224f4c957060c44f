// Ear clipping (Meisters 1975), as seen along Newell's normal.
#include "geometry/polygon.hpp"

#include <algorithm>
#include <glm/geometric.hpp>

namespace myriad::geometry {
namespace {

class EarClipper {
 public:
  explicit EarClipper(std::span<const glm::dvec3> outline)
      : outline_(outline), next_(outline.size()), previous_(outline.size()) {
    const auto count = static_cast<std::uint32_t>(outline.size());
    for (std::uint32_t corner = 0; corner < count; ++corner) {
      next_[corner] = (corner + 1) % count;
      previous_[next_[corner]] = corner;
      normal_ += glm::cross(outline[corner] - outline[0], outline[next_[corner]] - outline[0]);
    }
    for (std::uint32_t corner = 0; corner < count; ++corner)
      if (!is_convex(corner)) blunt_.push_back(corner);
  }

  std::vector<Triangle> clip() {
    std::vector<Triangle> triangles;
    std::uint32_t tip = 1;
    // An outline that crosses itself may have no ear, and a search for each would take cubic time.
    std::size_t misses_left = 16 * outline_.size();
    for (std::size_t left = outline_.size(); left >= 3; --left) {
      for (std::size_t tried = 0; tried < left && misses_left > 0 && !is_ear(tip); ++tried, --misses_left)
        tip = next_[tip];
      const std::uint32_t before = previous_[tip];
      const std::uint32_t after = next_[tip];
      triangles.push_back({before, tip, after});
      next_[before] = after;
      previous_[after] = before;
      std::erase_if(blunt_, [&](std::uint32_t corner) {
        return corner == tip || ((corner == before || corner == after) && is_convex(corner));
      });
      // A convex polygon becomes a fan. Others are clipped all round, which keeps the ears small.
      tip = blunt_.empty() ? after : next_[after];
    }
    return triangles;
  }

 private:
  /// Positive if `c` lies left of the line from `a` to `b`, and 0 if it is on it to within the rounding of a
  /// file.
  double turn(std::uint32_t a, std::uint32_t b, std::uint32_t c) const {
    const glm::dvec3 u = outline_[b] - outline_[a];
    const glm::dvec3 v = outline_[c] - outline_[a];
    const double area = glm::dot(glm::cross(u, v), normal_);
    return area * area > 1e-11 * glm::dot(u, u) * glm::dot(v, v) * glm::dot(normal_, normal_) ? area : 0;
  }

  bool is_convex(std::uint32_t corner) const { return turn(corner, next_[corner], previous_[corner]) > 0; }

  // Corners that coincide with the ear's, as at the bridge to a hole, do not count as inside.
  bool is_ear(std::uint32_t tip) const {
    const std::uint32_t before = previous_[tip];
    const std::uint32_t after = next_[tip];
    return is_convex(tip) && std::ranges::none_of(blunt_, [&](std::uint32_t corner) {
             const glm::dvec3& at = outline_[corner];
             return at != outline_[before] && at != outline_[tip] && at != outline_[after] &&
                    turn(before, tip, corner) >= 0 && turn(tip, after, corner) >= 0 &&
                    turn(after, before, corner) >= 0;
           });
  }

  std::span<const glm::dvec3> outline_;
  std::vector<std::uint32_t> next_;
  std::vector<std::uint32_t> previous_;
  std::vector<std::uint32_t> blunt_;  ///< The corners that are not convex, which alone can lie in an ear
  glm::dvec3 normal_{0};
};

}  // namespace

std::vector<Triangle> triangulate(std::span<const glm::dvec3> outline) {
  return EarClipper(outline).clip();
}

}  // namespace myriad::geometry
