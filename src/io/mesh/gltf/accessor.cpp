// Section 3.6 of the glTF 2.0 specification.
#include "io/mesh/gltf/accessor.hpp"

#include <fmt/format.h>
#include <cmath>

#include "io/mesh/listed_mesh.hpp"
#include "io/parsing/numbers.hpp"
#include "myriad/error.hpp"

namespace myriad::io::gltf {
namespace {

// An accessor with no buffer view is all zeros, so its size is not bounded by the file's.
constexpr std::size_t max_components = 9 * max_mesh_triangles;

NumberType component_type(const Json& holder) {
  using enum NumberType::Kind;
  static const std::map<std::size_t, NumberType> types{
      {5120, {1, whole}}, {5121, {1, natural}}, {5122, {2, whole}}, {5123, {2, natural}},
      {5124, {4, whole}}, {5125, {4, natural}}, {5126, {4, real}},  {5130, {8, real}}};
  const auto found = types.find(gltf::natural(holder.at("componentType")));
  if (found == types.end()) throw InputError("an accessor has an unknown componentType");
  return found->second;
}

std::vector<double> read_elements(Document& document, const Json& holder, NumberType type, std::size_t count,
                                  std::size_t width) {
  const std::string_view bytes = document.view_bytes(holder.at("bufferView"));
  const std::size_t size = width * type.bytes;
  const std::size_t stride =
      std::max(natural(document.item("bufferViews", holder.at("bufferView")), "byteStride", 0), size);
  const std::size_t offset = natural(holder, "byteOffset", 0);
  if (count > 0 && offset + (count - 1) * stride + size > bytes.size())
    throw InputError("an accessor reaches past the end of its buffer view; is the file truncated?");
  std::vector<double> components;
  components.reserve(count * width);
  for (std::size_t index = 0; index < count; ++index) {
    std::string_view element = bytes.substr(offset + index * stride, size);
    while (const auto number = take_number(element, NumberFormat::little_endian, type))
      components.push_back(*number);
  }
  return components;
}

void substitute(Document& document, const Json& sparse, NumberType type, std::size_t width,
                std::vector<double>& components) {
  const std::size_t count = natural(sparse.at("count"));
  const Json& indices = sparse.at("indices");
  const std::vector<double> places = read_elements(document, indices, component_type(indices), count, 1);
  const std::vector<double> values = read_elements(document, sparse.at("values"), type, count, width);
  for (std::size_t index = 0; index < count; ++index) {
    const std::size_t start = natural(places[index]) * width;
    if (start >= components.size()) throw InputError("a sparse accessor has an index past its count");
    std::copy_n(&values[index * width], width, &components[start]);
  }
}

}  // namespace

std::size_t count_of(const Document& document, const Json& index) {
  const std::size_t count = natural(document.item("accessors", index).at("count"));
  check_triangle_count((count + 2) / 3);
  return count;
}

std::vector<double> read_accessor(Document& document, const Json& index, std::size_t width) {
  static const std::map<std::size_t, std::string> shapes{
      {1, "SCALAR"}, {2, "VEC2"}, {3, "VEC3"}, {4, "VEC4"}, {16, "MAT4"}};
  const Json& accessor = document.item("accessors", index);
  if (accessor.at("type") != shapes.at(width))
    throw InputError(fmt::format("accessor {} should have the type {}", natural(index), shapes.at(width)));
  const std::size_t count = count_of(document, index);
  if (count * width > max_components)
    throw InputError(fmt::format("accessor {} has more than {} numbers", natural(index), max_components));
  const NumberType type = component_type(accessor);
  std::vector<double> components = accessor.contains("bufferView")
                                       ? read_elements(document, accessor, type, count, width)
                                       : std::vector<double>(count * width);
  if (accessor.contains("sparse")) substitute(document, accessor.at("sparse"), type, width, components);
  normalise(accessor, components);
  return components;
}

void normalise(const Json& accessor, std::vector<double>& components) {
  const NumberType type = component_type(accessor);
  if (type.kind == NumberType::Kind::real || !accessor.value("normalized", false)) return;
  const double largest =
      std::ldexp(1.0, static_cast<int>(8 * type.bytes) - (type.kind == NumberType::Kind::whole ? 1 : 0)) - 1;
  for (double& component : components) component = std::max(component / largest, -1.0);
}

}  // namespace myriad::io::gltf
