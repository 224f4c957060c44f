// Section 3.7.3 of the glTF 2.0 specification, and EXT_mesh_gpu_instancing.
#include "io/mesh/gltf/objects.hpp"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "io/mesh/gltf/accessor.hpp"
#include "io/mesh/gltf/primitive.hpp"
#include "io/mesh/listed_mesh.hpp"
#include "myriad/error.hpp"

namespace myriad::io::gltf {
namespace {

std::vector<Object::Joint> joints_of(Document& document, const Json& skin) {
  std::vector<double> matrices;
  if (skin.contains("inverseBindMatrices")) {
    matrices = read_accessor(document, skin.at("inverseBindMatrices"), 16);
    if (matrices.size() < 16 * skin.at("joints").size())
      throw InputError("a skin has fewer inverse bind matrices than joints");
  }
  std::vector<Object::Joint> joints;
  for (const Json& node : skin.at("joints")) {
    document.item("nodes", node);
    joints.push_back(
        {natural(node), matrices.empty() ? glm::dmat4(1) : glm::make_mat4(&matrices[16 * joints.size()])});
  }
  return joints;
}

std::vector<Transform> instances_of(Document& document, const Json& attributes, std::size_t count) {
  using enum Track::Property;
  std::vector<Transform> instances(count);
  for (const auto& [name, property, width] :
       {std::tuple("TRANSLATION", translation, 3U), {"ROTATION", rotation, 4U}, {"SCALE", scale, 3U}}) {
    if (!attributes.contains(name)) continue;
    const std::vector<double> values = read_accessor(document, attributes.at(name), width);
    if (values.size() != count * width)
      throw InputError("the attributes of a node's instances differ in their counts");
    for (std::size_t index = 0; index < count; ++index)
      instances[index].set(property, std::span(values).subspan(index * width, width));
  }
  return instances;
}

}  // namespace

glm::dmat4 Object::matrix(std::size_t joint, std::span<const Nodes::Placed> nodes) const {
  if (!nodes[node].is_visible) return glm::scale(nodes[node].matrix, glm::dvec3(0));
  return nodes[joints[joint].node].matrix * joints[joint].inverse_bind;
}

std::vector<Object> find_objects(Document& document, const Nodes& nodes) {
  std::vector<Object> objects;
  std::size_t triangles = 0;
  for (const std::size_t node : nodes.in_scene()) {
    const Json& listed = document.item("nodes", node);
    if (!listed.contains("mesh")) continue;
    std::size_t each = 0;
    for (const Json& primitive : member(document.item("meshes", listed.at("mesh")), "primitives"))
      each += count_triangles(document, primitive);
    const Json& attributes = member(extension(listed, "EXT_mesh_gpu_instancing"), "attributes");
    const std::size_t count = attributes.empty() ? 1 : count_of(document, attributes.front());
    check_triangle_count(triangles += count * each);
    if (each == 0) continue;
    std::vector<Object::Joint> skin;
    if (listed.contains("skin")) skin = joints_of(document, document.item("skins", listed.at("skin")));
    if (!skin.empty() && !attributes.empty())
      throw InputError("a node has both a skin and instances, which glTF leaves undefined");
    for (const Transform& instance : instances_of(document, attributes, count))
      objects.emplace_back(node, natural(listed.at("mesh")), skin)
          .joints.push_back({node, instance.matrix()});
  }
  return objects;
}

}  // namespace myriad::io::gltf
