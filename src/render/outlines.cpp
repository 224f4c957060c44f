#include <algorithm>

#include "render/framing.hpp"
#include "render/palette.hpp"
#include "render/strokes.hpp"
#include "world/state.hpp"

namespace myriad::render {
namespace {

// Cuts a line down to what is ahead of the lens and near the picture. Returns whether any of it is left.
bool clip(const Lens& lens, glm::dvec3& start, glm::dvec3& end) {
  const auto keep_where_positive = [&](const auto& measure) {
    const double first = measure(start);
    const double last = measure(end);
    if (first < 0 && last < 0) return false;
    if (first < 0 || last < 0) (first < 0 ? start : end) = glm::mix(start, end, first / (first - last));
    return true;
  };
  const double tangent = std::max(lens.size.x, lens.size.y) / lens.focal;
  bool is_left =
      keep_where_positive([&](const glm::dvec3& point) { return lens.depth_of(point) - lens.near; });
  for (const glm::vec3& side : std::array<glm::vec3, 4>{lens.right, -lens.right, lens.up, -lens.up}) {
    is_left =
        is_left && keep_where_positive([&](const glm::dvec3& point) {
          return tangent * lens.depth_of(point) - glm::dot(point - glm::dvec3(lens.eye), glm::dvec3(side));
        });
  }
  return is_left;
}

}  // namespace

void add_box(Strokes& strokes, const Lens& lens, const Extent& box, float width, std::uint32_t colour) {
  const unsigned axes = box.low.y == box.high.y ? 5 : 7;
  for (unsigned corner = 0; corner < 8; ++corner) {
    for (const unsigned axis : {1U, 2U, 4U}) {
      if ((corner & axis) != 0 || ((corner | axis) & ~axes) != 0) continue;
      glm::dvec3 start = box.corner(corner);
      glm::dvec3 end = box.corner(corner | axis);
      if (!clip(lens, start, end)) continue;
      strokes.push_back({lens.pixel_of(start), lens.pixel_of(end),
                         1.0 / glm::dvec2(lens.depth_of(start), lens.depth_of(end)), width, colour});
    }
  }
}

void add_outlines(Strokes& strokes, World::State& world, const Style& style, const Lens& lens,
                  const glm::dvec3& anchor) {
  const float width = std::max(lens.size.y / 720, 1.0F);
  const Extent domain = domain_of(world.scene);
  if (style.outline) add_box(strokes, lens, domain.from(anchor), width, ink(colour_of(0xA9B8CC), 0.35F));
  if (!style.chunks || !world.water) return;
  const auto corner = [&](glm::ivec3 cell) {
    const Vec3 point = world.water->model->grid.to_metres(glm::dvec3(cell));
    return glm::clamp(geometry::to_glm(point), domain.low, domain.high) - anchor;
  };
  for (const auto& [cells, kind] : world.water->stepper->store().homes()) {
    // A little small, so that neighbours of two colours both show.
    const glm::dvec3 inset = 0.01 * (corner(cells.max) - corner(cells.min));
    add_box(strokes, lens, {corner(cells.min) + inset, corner(cells.max) - inset}, 1.5F * width,
            ink(colour_of(chunk_colours.at(static_cast<std::size_t>(kind)))));
  }
}

}  // namespace myriad::render
