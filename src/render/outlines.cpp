#include <algorithm>

#include "geometry/triangles.hpp"
#include "render/framing.hpp"
#include "render/palette.hpp"
#include "render/strokes.hpp"

namespace myriad::render {
namespace {

// Cuts a line down to what is ahead of the eye and near the picture. Returns whether any of it is left.
bool clip(const Projection& projection, glm::dvec3& start, glm::dvec3& end) {
  const auto keep_where_positive = [&](const auto& measure) {
    const double first = measure(start);
    const double last = measure(end);
    if (first < 0 && last < 0) return false;
    if (first < 0 || last < 0) (first < 0 ? start : end) = glm::mix(start, end, first / (first - last));
    return true;
  };
  const double tangent = std::max(projection.size.x, projection.size.y) / projection.focal;
  bool is_left = keep_where_positive(
      [&](const glm::dvec3& point) { return projection.depth_of(point) - projection.near; });
  for (const glm::vec3& side :
       std::array<glm::vec3, 4>{projection.right, -projection.right, projection.up, -projection.up}) {
    is_left = is_left && keep_where_positive([&](const glm::dvec3& point) {
                return tangent * projection.depth_of(point) -
                       glm::dot(point - glm::dvec3(projection.eye), glm::dvec3(side));
              });
  }
  return is_left;
}

}  // namespace

void add_box(Strokes& strokes, const Projection& projection, const Extent& box, float width,
             std::uint32_t colour) {
  const unsigned axes = box.low.y == box.high.y ? 5 : 7;
  for (unsigned corner = 0; corner < 8; ++corner) {
    for (const unsigned axis : {1U, 2U, 4U}) {
      if ((corner & axis) != 0 || ((corner | axis) & ~axes) != 0) continue;
      glm::dvec3 start = box.corner(corner);
      glm::dvec3 end = box.corner(corner | axis);
      if (!clip(projection, start, end)) continue;
      strokes.push_back({projection.pixel_of(start), projection.pixel_of(end),
                         1.0 / glm::dvec2(projection.depth_of(start), projection.depth_of(end)), width,
                         colour});
    }
  }
}

void add_outlines(Strokes& strokes, const Scene& scene, const system::Contents& contents, const Style& style,
                  const Projection& projection, const glm::dvec3& anchor) {
  const float width = std::max(projection.size.y / 720, 1.0F);
  const Extent domain = domain_of(scene);
  if (style.outline)
    add_box(strokes, projection, domain.from(anchor), width, ink(colour_of(0xA9B8CC), 0.35F));
  if (!style.chunks) return;
  for (system::ParticleSet* particles : contents.particles) {
    const geometry::Grid& grid = *particles->appearance().grid;
    const auto corner = [&](glm::ivec3 cell) {
      return glm::clamp(geometry::to_glm(grid.to_metres(glm::dvec3(cell))), domain.low, domain.high) - anchor;
    };
    for (const auto& [cells, kind] : particles->residencies()) {
      // A little small, so that neighbours of two colours both show.
      const glm::dvec3 inset = 0.01 * (corner(cells.max) - corner(cells.min));
      add_box(strokes, projection, {corner(cells.min) + inset, corner(cells.max) - inset}, 1.5F * width,
              ink(colour_of(chunk_colours.at(static_cast<std::size_t>(kind)))));
    }
  }
}

}  // namespace myriad::render
