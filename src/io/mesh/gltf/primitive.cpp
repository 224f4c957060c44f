// Section 3.7 of the glTF 2.0 specification.
#include "io/mesh/gltf/primitive.hpp"

#include <fmt/format.h>
#include <numeric>

#include "io/mesh/gltf/accessor.hpp"
#include "io/mesh/gltf/compression.hpp"
#include "myriad/error.hpp"

namespace myriad::io::gltf {
namespace {

enum Topology : std::uint8_t { triangle_list = 4, triangle_strip, triangle_fan };

class PrimitiveReader {
 public:
  PrimitiveReader(Document& document, const Json& primitive)
      : document_(&document),
        primitive_(&primitive),
        draco_(&extension(primitive, "KHR_draco_mesh_compression")) {
    if (!draco_->empty()) decoded_ = decode_draco(document.view_bytes(draco_->at("bufferView")));
  }

  Primitive read() {
    const std::vector<double> positions = attribute("POSITION", 3);
    for (std::size_t at = 0; at + 2 < positions.size(); at += 3)
      result_.positions.emplace_back(positions[at], positions[at + 1], positions[at + 2]);
    read_triangles();
    if (has("TEXCOORD_0")) read_uvs();
    if (has("COLOR_0")) read_colours();
    for (int set = 0; has(fmt::format("JOINTS_{}", set)); ++set) read_influences(set);
    for (const Json& target : member(*primitive_, "targets")) {
      std::vector<double>& shifts = result_.targets.emplace_back();
      if (target.contains("POSITION"))
        shifts = checked(read_accessor(*document_, target.at("POSITION"), 3), "morph target", 3);
    }
    return std::move(result_);
  }

 private:
  bool has(const std::string& name) const { return primitive_->at("attributes").contains(name); }

  std::vector<double> checked(std::vector<double> components, const std::string& name,
                              std::size_t width) const {
    if (name != "POSITION" && components.size() != width * result_.positions.size())
      throw InputError(fmt::format("a primitive's {} does not have one value for each vertex", name));
    return components;
  }

  std::vector<double> attribute(const std::string& name, std::size_t width) {
    const Json& accessor = primitive_->at("attributes").at(name);
    const Json& ids = member(*draco_, "attributes");
    if (!ids.contains(name)) return checked(read_accessor(*document_, accessor, width), name, width);
    std::vector<double> components = decoded_.attributes[natural(ids.at(name))];
    normalise(document_->item("accessors", accessor), components);
    return checked(std::move(components), name, width);
  }

  void read_triangles() {
    std::vector<double> indices = std::move(decoded_.indices);
    if (draco_->empty() && primitive_->contains("indices")) {
      indices = read_accessor(*document_, primitive_->at("indices"), 1);
    } else if (draco_->empty()) {
      indices.resize(result_.positions.size());
      std::iota(indices.begin(), indices.end(), 0);
    }
    const auto vertex = [&](std::size_t at) {
      if (std::isnan(indices[at]) || indices[at] < 0 ||
          indices[at] >= static_cast<double>(result_.positions.size()))
        throw InputError(fmt::format("a face has vertex {}, but there are only {}", indices[at],
                                     result_.positions.size()));
      return static_cast<std::uint32_t>(indices[at]);
    };
    const std::size_t topology =
        draco_->empty() ? natural(*primitive_, "mode", triangle_list) : std::size_t{triangle_list};
    for (std::size_t at = 0; at + 2 < indices.size(); at += topology == triangle_list ? 3 : 1) {
      const std::size_t swap = topology == triangle_strip ? at % 2 : 0;
      result_.triangles.push_back(
          {vertex(topology == triangle_fan ? 0 : at), vertex(at + 1 + swap), vertex(at + 2 - swap)});
    }
  }

  // Quantised UVs are scaled back by their texture's transform. glTF counts v from the top.
  void read_uvs() {
    const std::vector<double> components = attribute("TEXCOORD_0", 2);
    std::array offset{0.0, 0.0};
    std::array scale{1.0, 1.0};
    const Json& accessor = document_->item("accessors", primitive_->at("attributes").at("TEXCOORD_0"));
    if (primitive_->contains("material") && accessor.at("componentType") != 5126) {
      const Json& material = document_->item("materials", primitive_->at("material"));
      const Json& transform = extension(member(member(material, "pbrMetallicRoughness"), "baseColorTexture"),
                                        "KHR_texture_transform");
      if (transform.is_object())
        std::tie(offset, scale) =
            std::pair(transform.value("offset", offset), transform.value("scale", scale));
    }
    for (std::size_t at = 0; at < components.size(); at += 2)
      result_.uvs.push_back({static_cast<float>(offset[0] + scale[0] * components[at]),
                             static_cast<float>(1 - offset[1] - scale[1] * components[at + 1])});
  }

  void read_colours() {
    const bool has_alpha =
        document_->item("accessors", primitive_->at("attributes").at("COLOR_0")).at("type") == "VEC4";
    const std::size_t width = has_alpha ? 4 : 3;
    const std::vector<double> components = attribute("COLOR_0", width);
    result_.colours.resize(result_.positions.size(), {0, 0, 0, 1});
    for (std::size_t at = 0; at < components.size(); ++at)
      result_.colours[at / width].at(at % width) = static_cast<float>(components[at]);
  }

  void read_influences(int set) {
    const std::vector<double> joints = attribute(fmt::format("JOINTS_{}", set), 4);
    const std::vector<double> weights = attribute(fmt::format("WEIGHTS_{}", set), 4);
    result_.influences.resize(result_.positions.size());
    for (std::size_t at = 0; at < joints.size(); ++at)
      if (weights[at] > 0) result_.influences[at / 4].emplace_back(natural(joints[at]), weights[at]);
  }

  Document* document_;
  const Json* primitive_;
  const Json* draco_;
  DracoMesh decoded_;
  Primitive result_;
};

}  // namespace

std::size_t count_triangles(const Document& document, const Json& primitive) {
  const std::size_t topology = natural(primitive, "mode", triangle_list);
  if (topology > triangle_fan) throw InputError(fmt::format("a primitive has the unknown mode {}", topology));
  const Json& attributes = primitive.at("attributes");
  if (topology < triangle_list || !attributes.contains("POSITION")) return 0;
  const std::size_t corners =
      count_of(document, primitive.contains("indices") ? primitive.at("indices") : attributes.at("POSITION"));
  return topology == triangle_list ? corners / 3 : std::max<std::size_t>(corners, 2) - 2;
}

Primitive read_primitive(Document& document, const Json& primitive) {
  return PrimitiveReader(document, primitive).read();
}

}  // namespace myriad::io::gltf
