#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include <numeric>

#include "geometry/animation.hpp"
#include "myriad/error.hpp"
#include "scene/check_values.hpp"
#include "scene/key_table.hpp"

namespace myriad::scene {
namespace {

// A mesh as wide as the domain is refused when it is in millimetres, with room to spare.
constexpr double max_size_ratio = 100;
constexpr double min_size_ratio = 1e-3;

[[noreturn]] void fail(const std::string& key, const Mesh& mesh, const std::string& cause) {
  // A box or a sphere that was turned into a mesh has no file.
  if (mesh.data->file.empty()) throw SceneError(key, "its shape " + cause);
  throw SceneError(key + ".mesh", fmt::format("{} {}", mesh.data->file, cause));
}

bool all_finite(const auto& numbers) {
  return std::ranges::all_of(numbers, [](double number) { return std::isfinite(number); });
}

void check_animation(const std::string& key, const Mesh& mesh, const Animation& animation) {
  const std::size_t vertices = mesh.data->vertices.size();
  if (animation.sets == 0 || animation.skin.size() != animation.sets * vertices)
    fail(key, mesh,
         fmt::format("has skin weights for {} of {} vertices",
                     animation.skin.size() / std::max(animation.sets, 1U), vertices));
  if (animation.joints == 0 || animation.poses.empty() || animation.poses.size() % animation.joints != 0)
    fail(key, mesh,
         fmt::format("has {} matrices, which are not whole poses of {} joints", animation.poses.size(),
                     animation.joints));
  if (std::isnan(animation.rate) || animation.rate <= 0 || animation.rate > max_magnitude)
    fail(key, mesh, fmt::format("is animated at a rate of {}, which must be above 0", animation.rate));
  for (const auto& [joints, weights] : animation.skin) {
    if (std::ranges::max(joints) >= animation.joints)
      fail(key, mesh,
           fmt::format("has a vertex on joint {}, but only {} joints", std::ranges::max(joints),
                       animation.joints));
  }
  for (std::size_t vertex = 0; vertex < vertices; ++vertex) {
    float total = 0;
    for (const auto& [joints, weights] : geometry::skin_of(animation, vertex))
      total += std::reduce(weights.begin(), weights.end());
    if (!(std::abs(total - 1) <= 1e-3F))
      fail(key, mesh, "has a vertex whose skin weights do not add up to 1");
  }
  for (const JointMatrix& matrix : animation.poses)
    if (!all_finite(matrix[0]) || !all_finite(matrix[1]) || !all_finite(matrix[2]))
      fail(key, mesh, "has a pose that is not finite");
}

void check_morphs(const std::string& key, const Mesh& mesh, const Animation& animation) {
  if (animation.morph_weights.size() % geometry::pose_count(animation) != 0 ||
      !all_finite(animation.morph_weights) || !all_finite(animation.origin))
    fail(key, mesh, "lacks a finite weight for each morph target in each pose, or a finite origin");
  const auto is_sound = [&](const MorphShift& morph) {
    return morph.vertex < mesh.data->vertices.size() && morph.target < geometry::target_count(animation) &&
           all_finite(morph.shift);
  };
  if (!std::ranges::all_of(animation.morphs, is_sound) ||
      !std::ranges::is_sorted(animation.morphs, {}, &MorphShift::vertex))
    fail(key, mesh, "has a morph shift that is out of order, not finite, or of no vertex or target");
}

void check_layout(const std::string& key, const Mesh& mesh, const FileLayout& layout) {
  const auto is_listed = [&](const Triangle& triangle) {
    return std::ranges::max(triangle) < layout.vertices.size();
  };
  if (layout.vertices.empty() || std::ranges::max(layout.vertices) >= mesh.data->vertices.size() ||
      !std::ranges::all_of(layout.triangles, is_listed) ||
      (!layout.uvs.empty() && layout.uvs.size() != layout.triangles.size()) ||
      (!layout.colours.empty() && layout.colours.size() != layout.vertices.size()))
    fail(key, mesh, "has a layout that does not fit its vertices; reset the layout after editing a mesh");
}

void check_data(const std::string& key, const Mesh& mesh) {
  if (!mesh.data) throw SceneError(key + ".mesh", "has no data");
  const MeshData& data = *mesh.data;
  if (data.triangles.empty()) fail(key, mesh, "has no triangles");
  if (data.triangles.size() > max_mesh_triangles)
    fail(key, mesh,
         fmt::format("has {} triangles, and the limit is {}", data.triangles.size(), max_mesh_triangles));
  for (std::size_t index = 0; index < data.vertices.size(); ++index)
    if (!all_finite(data.vertices[index]))
      fail(key, mesh, fmt::format("has a vertex, {}, that is not finite", index));
  for (const Triangle& triangle : data.triangles)
    if (std::ranges::max(triangle) >= data.vertices.size())
      fail(key, mesh,
           fmt::format("has a triangle with vertex {}, but only {} vertices", std::ranges::max(triangle),
                       data.vertices.size()));
  if (data.layout) check_layout(key, mesh, *data.layout);
  if (!data.animation) return;
  check_animation(key, mesh, *data.animation);
  check_morphs(key, mesh, *data.animation);
}

std::vector<double> sides_of(const Scene& scene, const Box& box) {
  std::vector<double> sides;
  for (const std::size_t axis : axes_of(scene)) sides.push_back(box.max[axis] - box.min[axis]);
  return sides;
}

std::string spelt(const Vec3& point) {
  return fmt::format("[{:.4g}, {:.4g}, {:.4g}]", point[0], point[1], point[2]);
}

}  // namespace

void check_placement(const std::string& key, const Mesh& mesh) {
  check_keys({}, key, table_of(mesh));
  if (std::ranges::count(mesh.scale, 0.0) > 0) throw SceneError(key + ".scale", "must not be 0");
}

void check_mesh(const Scene& scene, const std::string& key, const Mesh& mesh) {
  check_data(key, mesh);
  check_placement(key, mesh);
  const double size = std::ranges::max(sides_of(scene, geometry::box_around(mesh)));
  const std::vector<double> domain = sides_of(scene, {scene.domain.min, scene.domain.max});
  if (size > max_size_ratio * std::ranges::max(domain))
    fail(key, mesh,
         fmt::format(
             "is {:.4g} m across, and the domain only {:.4g} m; for a file in millimetres set scale = 0.001",
             size, std::ranges::max(domain)));
  // A small thing in a vast domain is meant so, if the fluid can resolve it.
  const bool resolved = has_fluid(scene) && size >= scene.fluid.spacing;
  if (size <= min_size_ratio * std::ranges::min(domain) && !resolved)
    fail(key, mesh,
         fmt::format("is only {:.4g} m across, and the domain {:.4g} m; is its scale right?", size,
                     std::ranges::min(domain)));
}

void check_mesh_in_domain(const Scene& scene, const std::string& key, const Mesh& mesh) {
  const Box box = geometry::box_around(mesh);
  if (!touches_domain(scene, box))
    fail(key, mesh,
         fmt::format("lies wholly outside the domain, from {} to {}; check its scale, rotate and translate",
                     spelt(box.min), spelt(box.max)));
}

void check_mesh_volume(const Scene& scene, const std::string& key, const Mesh& mesh) {
  const double size = std::ranges::max(sides_of(scene, geometry::box_around(mesh)));
  geometry::Triangles surface = geometry::triangles_of(mesh);
  const bool planar = scene.simulation.dimensions == 2;
  if (planar) surface = geometry::section_of(surface, size);
  if (geometry::mass_properties_of(surface).volume <= 1e-7 * size * size * size)
    fail(key, mesh,
         planar ? "encloses no area where it is cut, halfway along y"
                : "encloses no volume; a surface can be a collider or a cloth");
}

}  // namespace myriad::scene
