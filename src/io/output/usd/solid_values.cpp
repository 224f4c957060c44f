#include "io/output/usd/solid_values.hpp"

#include <fmt/format.h>
#include <glm/geometric.hpp>
#include <glm/gtc/packing.hpp>
#include <glm/trigonometric.hpp>

#include "geometry/triangles.hpp"
#include "io/output/usd/geometry.hpp"
#include "solids/rest_shapes.hpp"

namespace myriad::io::usd {
namespace {

using geometry::to_glm;

const SurfaceState& surface_of(const SolidPrim& prim, const SolidStates& states) {
  return (prim.source == Source::deformables ? states.deformables : states.rigid_surfaces).at(prim.index);
}

double radius_of(const solids::RestShape& shape) {
  double radius = 0;
  for (const Vec3& point : shape.surface.positions)
    radius = std::max(radius, glm::distance(to_glm(point), to_glm(shape.pivot)));
  return radius;
}

/// Equal for shapes that differ only in their place, and so by rounding.
std::string likeness_of(const solids::RestShape& shape, const SolidPrim& prim) {
  const int scale = 20 - std::ilogb(prim.radius);
  std::vector<std::int32_t> numbers{static_cast<std::int32_t>(prim.kind), scale,
                                    static_cast<std::int32_t>(shape.surface.positions.size()),
                                    static_cast<std::int32_t>(shape.surface.triangles.size())};
  for (const Vec3& point : shape.surface.positions)
    for (std::size_t axis = 0; axis < 3; ++axis)
      numbers.push_back(
          static_cast<std::int32_t>(std::lround(std::ldexp(point[axis] - shape.pivot[axis], scale))));
  return std::string(bytes_of(numbers))
      .append(bytes_of(shape.surface.triangles))
      .append(bytes_of(shape.surface.uvs));
}

void add_rigid_shapes(Layer& layer, Prims& prims, const Scene& scene) {
  std::map<std::string, std::size_t> first_alike;
  std::size_t next = 0;
  solids::each_rest_shape(scene, [&](const solids::RestShape& shape) {
    const std::size_t index = next++;
    SolidPrim& prim = prims.solids[index];
    if (prim.form == Form::fixed_mesh) add_rigid_mesh(layer, prim.path(), shape.surface, prims.origin);
    if (!prim.is_instanced()) return;
    prim.radius = radius_of(shape);
    prim.shape = first_alike.try_emplace(likeness_of(shape, prim), index).first->second;
    if (prim.shape == index)
      add_rigid_mesh(layer, fmt::format("/World/Shapes/{}/Mesh", prims.shape_name(index)), shape.surface,
                     shape.pivot);
  });
}

/// USD keeps the real part last.
std::array<float, 4> quaternion_of(const BodyState& body) {
  const auto [w, x, y, z] = body.orientation;
  return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z), static_cast<float>(w)};
}

void add_copies(Layer& layer, const SolidPrim& prim, std::span<const BodyState> copies, const Vec3& origin) {
  std::vector<Float3> positions;
  std::vector<std::array<float, 4>> orientations;
  std::vector<std::uint16_t> half_orientations;
  std::vector<Float3> velocities;
  std::vector<Float3> spins;  // Degrees a second
  for (const BodyState& copy : copies) {
    positions.push_back(relative_to(origin, copy.position));
    for (const float part : orientations.emplace_back(quaternion_of(copy)))
      half_orientations.push_back(glm::packHalf1x16(part));
    velocities.push_back(relative_to({}, copy.velocity));
    spins.push_back(relative_to({}, geometry::to_vec3(glm::degrees(to_glm(copy.angular_velocity)))));
  }
  const std::string path = prim.path();
  add_points(layer, path, positions, prim.radius, attribute::positions);
  layer.add(path, attribute::orientations, bytes_of(orientations));
  layer.add(path, attribute::half_orientations, bytes_of(half_orientations));
  layer.add(path, attribute::velocities, bytes_of(velocities));
  layer.add(path, attribute::angular_velocities, bytes_of(spins));
}

}  // namespace

void add_shapes(Layer& layer, Prims& prims, const Scene& scene, const SolidStates& states) {
  add_rigid_shapes(layer, prims, scene);
  for (SolidPrim& prim : prims.solids) {
    if (prim.form == Form::moving_mesh || (prim.form == Form::deforming_mesh && !prim.tears))
      add_topology(layer, prim.path(), surface_of(prim, states));
    if (prim.form == Form::deforming_mesh) prim.welds = weld(surface_of(prim, states).positions);
    if (prim.form == Form::curve) {
      const std::array nodes{static_cast<std::int32_t>(states.ropes.at(prim.index).positions.size())};
      layer.add(prim.path(), attribute::curve_counts, bytes_of(nodes));
    }
    if (prim.form == Form::instancer)
      layer.add(prim.path(), attribute::prototype_indices, bytes_of(std::vector<std::int32_t>(prim.copies)));
  }
}

std::vector<Attribute> varying_attributes(const SolidPrim& prim) {
  using namespace attribute;
  switch (prim.form) {
    case Form::fixed_mesh:
      return {};
    case Form::deforming_mesh:
      if (prim.has_uvs) return {points, extent, velocities, vertex_normals, face_counts, face_indices, uvs};
      if (prim.tears) return {points, extent, velocities, vertex_normals, face_counts, face_indices};
      return {points, extent, velocities, vertex_normals};
    case Form::instance:
      return {translate, orient};
    case Form::instancer:
      return {positions, extent, orientations, half_orientations, velocities, angular_velocities};
    default:
      return {points, extent, velocities};
  }
}

void add_states(Layer& layer, const Prims& prims, const SolidStates& states) {
  for (const SolidPrim& prim : prims.solids) {
    const std::string path = prim.path();
    const auto add_vertices = [&](const auto& state) {
      add_points(layer, path, relative_to(prims.origin, state.positions), prim.radius);
      layer.add(path, attribute::velocities, bytes_of(state.velocities));
    };
    switch (prim.form) {
      case Form::fixed_mesh:
        break;
      case Form::deforming_mesh:
        layer.add(path, attribute::vertex_normals,
                  bytes_of(smooth_normals(surface_of(prim, states), prim.welds)));
        if (prim.tears) add_topology(layer, path, surface_of(prim, states));
        [[fallthrough]];
      case Form::moving_mesh:
        add_vertices(surface_of(prim, states));
        break;
      case Form::curve:
        add_vertices(states.ropes.at(prim.index));
        break;
      case Form::instance: {
        const BodyState& body = states.bodies.at(prim.index);
        layer.add(path, attribute::translate,
                  bytes_of(geometry::to_vec3(to_glm(body.position) - to_glm(prims.origin))));
        layer.add(path, attribute::orient, bytes_of(quaternion_of(body)));
        break;
      }
      case Form::instancer:
        add_copies(layer, prim, std::span(states.bodies).subspan(prim.index, prim.copies), prims.origin);
        break;
    }
  }
}

}  // namespace myriad::io::usd
