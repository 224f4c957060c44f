#include <algorithm>
#include <cmath>
#include <glm/vector_relational.hpp>
#include <map>

#include "geometry/scanline.hpp"
#include "geometry/winding.hpp"

namespace myriad::geometry {
namespace {

bool box_holds(const Part& outer, const Part& inner) {
  return glm::all(glm::lessThan(outer.low, inner.low)) && glm::all(glm::lessThan(inner.high, outer.high));
}

/// The parts' faces, binned by y and z for rays along x.
class Columns {
 public:
  Columns(const Triangles& surface, const std::vector<Part>& parts) : surface_(&surface), parts_(&parts) {
    for (const Part& part : parts) {
      all_.low = glm::min(all_.low, part.low);
      all_.high = glm::max(all_.high, part.high);
    }
    side_ = 1 + static_cast<int>(2 * std::sqrt(parts.size()));
    bins_.resize(static_cast<std::size_t>(side_) * side_);
    for (std::uint32_t part = 0; part < parts.size(); ++part)
      for (const std::uint32_t face : parts[part].faces) {
        const auto [a, b, c] = corners_of(surface, surface.faces[face]);
        const glm::ivec3 low = bin_of(glm::min(a, glm::min(b, c)));
        const glm::ivec3 high = bin_of(glm::max(a, glm::max(b, c)));
        for (int z = low.z; z <= high.z; ++z)
          for (int y = low.y; y <= high.y; ++y) bins_[z * side_ + y].emplace_back(part, face);
      }
  }

  /// In order, those that hold a point of `inner` and whose boxes hold its box.
  std::vector<std::uint32_t> parts_around(const glm::dvec3& point, const Part& inner) const {
    std::map<std::uint32_t, int> windings;
    const glm::ivec3 bin = bin_of(point);
    for (const auto& [part, face] : bins_[bin.z * side_ + bin.y]) {
      if (!box_holds((*parts_)[part], inner)) continue;
      const auto span = span_at(corners_of(*surface_, surface_->faces[face]), point.z);
      if (span && span->low.y <= point.y && point.y < span->high.y && span->x_at(point.y) < point.x)
        windings[part] += span->entering;
    }
    std::vector<std::uint32_t> around;
    for (const auto& [part, winding] : windings)
      if (winding != 0) around.push_back(part);
    return around;
  }

 private:
  glm::ivec3 bin_of(const glm::dvec3& point) const {
    return glm::min(glm::ivec3((point - all_.low) / (all_.high - all_.low) * static_cast<double>(side_)),
                    side_ - 1);
  }

  const Triangles* surface_;
  const std::vector<Part>* parts_;
  Part all_;
  int side_ = 0;
  std::vector<std::vector<std::pair<std::uint32_t, std::uint32_t>>> bins_;
};

/// The vertices that lie furthest along each axis, and a few more from all over.
std::vector<glm::dvec3> samples_of(const Triangles& surface, const Part& part) {
  std::vector<glm::dvec3> samples(6, surface.vertices[surface.faces[part.faces.front()][0]]);
  const std::size_t stride = part.faces.size() / 32 + 1;
  for (std::size_t index = 0; index < part.faces.size(); ++index)
    for (const glm::dvec3& corner : corners_of(surface, surface.faces[part.faces[index]])) {
      for (int axis = 0; axis < 3; ++axis) {
        if (corner[axis] == part.low[axis]) samples[axis] = corner;
        if (corner[axis] == part.high[axis]) samples[3 + axis] = corner;
      }
      if (index % stride == 0) samples.push_back(corner);
    }
  return samples;
}

}  // namespace

std::vector<bool> find_cavities(const Triangles& surface, const std::vector<Part>& parts) {
  std::vector<bool> cavities(parts.size());
  if (parts.size() < 2) return cavities;
  const Columns columns(surface, parts);
  for (std::size_t index = 0; index < parts.size(); ++index) {
    const Part& part = parts[index];
    const std::vector<glm::dvec3> samples = samples_of(surface, part);
    // A part that sticks out of another overlaps it, and is no cavity.
    std::vector<std::uint32_t> holders = columns.parts_around(samples.front(), part);
    for (const glm::dvec3& sample : samples) {
      if (holders.empty()) break;
      const std::vector<std::uint32_t> around = columns.parts_around(sample, part);
      std::erase_if(holders,
                    [&](std::uint32_t holder) { return !std::ranges::binary_search(around, holder); });
    }
    cavities[index] = holders.size() % 2 == 1;
  }
  return cavities;
}

}  // namespace myriad::geometry
