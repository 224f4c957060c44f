#include "hydraulics/cross_section.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "geometry/points.hpp"
#include "geometry/scanline.hpp"

namespace myriad::hydraulics {
namespace {

constexpr double max_columns = 4096;

/// Vertical lines in a row, each in the middle of a column.
struct Verticals {
  int axis;
  double position;  ///< m, along that axis
  double first;     ///< m, along the other horizontal one
  double pitch;
  std::size_t count;
};

/// Where a vertical passes through a face.
struct Crossing {
  double height;
  const Collider* collider;
};

geometry::Triangles faces_of(const Shape& shape) {
  const auto* mesh = std::get_if<Mesh>(&shape);
  if (mesh == nullptr) return geometry::triangles_of(shape);
  return {geometry::placed_vertices(*mesh), mesh->data->triangles};
}

void add_crossings(const Collider& collider, const geometry::Triangles& surface, const Verticals& lines,
                   std::vector<std::vector<Crossing>>& columns) {
  for (const Triangle& face : surface.faces) {
    std::array<glm::dvec3, 3> corners = geometry::corners_of(surface, face);
    for (glm::dvec3& corner : corners) corner = {corner.z, corner[1 - lines.axis], corner[lines.axis]};
    const std::optional<geometry::Span> span = geometry::span_at(corners, lines.position);
    if (!span) continue;
    const auto line_from = [&](double across) {
      return static_cast<std::size_t>(
          std::clamp(std::ceil((across - lines.first) / lines.pitch), 0.0, static_cast<double>(lines.count)));
    };
    for (std::size_t line = line_from(span->low.y); line < line_from(span->high.y); ++line)
      columns[line].push_back({span->x_at(lines.first + static_cast<double>(line) * lines.pitch), &collider});
  }
}

// The floor of the open space that holds the height `wet`, or else of the first one above it. Going down,
// each face of a collider leads into it or out of it.
double bed_of(std::vector<Crossing> column, double wet, double floor) {
  std::ranges::sort(column, std::greater(), &Crossing::height);
  std::set<const Collider*> inside;
  double bed = floor;
  for (std::size_t index = 0; index < column.size(); ++index) {
    const auto& [height, collider] = column[index];
    const bool has_room = index == 0 || column[index - 1].height > height;
    if (inside.empty() && has_room) bed = std::max(height, floor);
    if (height <= wet) return bed;
    if (!collider->hollow && !inside.insert(collider).second) inside.erase(collider);
  }
  return inside.empty() ? floor : bed;
}

}  // namespace

std::optional<double> still_level(const Scene& scene, DomainSide side) {
  const std::size_t axis = static_cast<std::size_t>(side) / 2;
  const bool is_high = static_cast<std::size_t>(side) % 2 == 1;
  const double slack = scene.fluid.spacing;
  std::optional<double> of_shapes;
  std::optional<double> of_points;
  for (const FluidVolume& volume : scene.fluid.volumes) {
    const Box box = volume.points ? geometry::box_around(*volume.points) : geometry::box_around(volume.shape);
    if (is_high ? box.max.at(axis) < scene.domain.max.at(axis) - slack
                : box.min.at(axis) > scene.domain.min.at(axis) + slack)
      continue;
    const double top = std::min(box.max[2] + (volume.points ? slack / 2 : 0), scene.domain.max[2]);
    if (!volume.points) of_shapes = std::max(of_shapes.value_or(top), top);
    if (volume.points && !of_points) of_points = top;
  }
  // Water that is added to a running world comes as further points.
  return of_shapes ? of_shapes : of_points;
}

CrossSection::CrossSection(const Scene& scene, DomainSide side, std::optional<double> level)
    : axis(static_cast<std::size_t>(side) / 2),
      inward(static_cast<std::size_t>(side) % 2 == 0 ? 1 : -1),
      position((inward > 0 ? scene.domain.min : scene.domain.max).at(axis)) {
  const Domain& domain = scene.domain;
  const bool is_flat = scene.simulation.dimensions == 2;
  const double width = is_flat ? 1 : domain.max.at(1 - axis) - domain.min.at(1 - axis);
  const double columns = is_flat ? 1 : std::clamp(std::round(width / scene.fluid.spacing), 1.0, max_columns);
  column_width_ = width / columns;
  std::vector<std::vector<Crossing>> crossings(static_cast<std::size_t>(columns));
  Verticals lines{static_cast<int>(axis), position + inward * scene.fluid.spacing / 2,
                  domain.min.at(1 - axis) + column_width_ / 2, column_width_, crossings.size()};
  for (const Collider& collider : scene.colliders) {
    if (collider.motion) continue;
    Shape shape = collider.shape;
    if (auto* box = std::get_if<Box>(&shape); box != nullptr && is_flat)
      *box = {{box->min[0], 0, box->min[2]}, {box->max[0], 1, box->max[2]}};
    if (is_flat) {
      const Box around = geometry::box_around(shape);
      lines.first = (around.min[1] + around.max[1]) / 2;
    }
    add_crossings(collider, faces_of(shape), lines, crossings);
  }
  const double wet = level.value_or(domain.min[2] + scene.fluid.spacing / 2);
  for (std::vector<Crossing>& column : crossings)
    beds_.push_back(bed_of(std::move(column), wet, domain.min[2]));
}

double CrossSection::area(double level) const {
  double depths = 0;
  for (const double bed : beds_) depths += std::max(level - bed, 0.0);
  return depths * column_width_;
}

double CrossSection::surface_width(double level) const {
  return static_cast<double>(std::ranges::count_if(beds_, [&](double bed) { return bed < level; })) *
         column_width_;
}

double CrossSection::lowest_bed() const {
  return std::ranges::min(beds_);
}

// Q^2 B = g A^3. A single column of the lowest bed would need the deepest water.
double CrossSection::critical_level(double discharge, double gravity) const {
  double low = lowest_bed();
  double high = low + std::cbrt(std::pow(discharge / column_width_, 2) / gravity);
  for (int halving = 0; halving < 50; ++halving) {
    const double level = (low + high) / 2;
    (discharge * discharge * surface_width(level) > gravity * std::pow(area(level), 3) ? low : high) = level;
  }
  return high;
}

}  // namespace myriad::hydraulics
