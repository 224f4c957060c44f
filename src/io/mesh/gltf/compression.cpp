#include "io/mesh/gltf/compression.hpp"

#include <draco/compression/decode.h>
#include <fmt/format.h>
#include <meshoptimizer.h>

#include "io/mesh/listed_mesh.hpp"
#include "io/parsing/spelling.hpp"
#include "myriad/error.hpp"
#include "myriad/mesh_file.hpp"

namespace myriad::io::gltf {
namespace {

// The library only asserts that the sizes suit a mode or a filter.
struct MeshoptMode {
  int (*decode)(void*, std::size_t count, std::size_t stride, const unsigned char*, std::size_t);
  bool fits;
};

struct MeshoptFilter {
  void (*apply)(void*, std::size_t count, std::size_t stride);
  bool fits;
};

template <class Step>
Step fitting(const std::map<std::string, Step>& steps, const std::string& name) {
  const auto found = steps.find(name);
  if (found == steps.end() || !found->second.fits)
    throw InputError(
        fmt::format("its meshopt data cannot be decoded as {} with the stride and count given", quote(name)));
  return found->second;
}

}  // namespace

std::string decode_meshopt(const Json& compression, std::string_view bytes) {
  constexpr std::size_t best_ratio = 4096;  // Well past what the codec reaches on constant data
  const std::size_t count = natural(compression.at("count"));
  const std::size_t stride = natural(compression.at("byteStride"));
  const bool is_index = stride == 2 || stride == 4;
  const bool is_vertex = stride > 0 && stride <= 256 && stride % 4 == 0;
  const auto mode =
      fitting<MeshoptMode>({{"ATTRIBUTES", {meshopt_decodeVertexBuffer, is_vertex}},
                            {"TRIANGLES", {meshopt_decodeIndexBuffer, is_index && count % 3 == 0}},
                            {"INDICES", {meshopt_decodeIndexSequence, is_index}}},
                           compression.at("mode"));
  const auto filter =
      fitting<MeshoptFilter>({{"NONE", {nullptr, true}},
                              {"OCTAHEDRAL", {meshopt_decodeFilterOct, stride == 4 || stride == 8}},
                              {"QUATERNION", {meshopt_decodeFilterQuat, stride == 8}},
                              {"EXPONENTIAL", {meshopt_decodeFilterExp, is_vertex}},
                              {"COLOR", {meshopt_decodeFilterColor, stride == 4 || stride == 8}}},
                             compression.value("filter", "NONE"));
  if (count * stride > std::min(best_ratio * bytes.size(), max_mesh_file_bytes))
    throw InputError("its meshopt data is too short for its count, or too large");
  std::string decoded(count * stride, '\0');
  if (mode.decode(decoded.data(), count, stride, reinterpret_cast<const unsigned char*>(bytes.data()),
                  bytes.size()) != 0)
    throw InputError("its meshopt data is damaged");
  if (filter.apply != nullptr) filter.apply(decoded.data(), count, stride);
  return decoded;
}

DracoMesh decode_draco(std::string_view bytes) {
  draco::DecoderBuffer buffer;
  buffer.Init(bytes.data(), bytes.size());
  draco::Mesh mesh;
  const draco::Status status = draco::Decoder().DecodeBufferToGeometry(&buffer, &mesh);
  if (!status.ok()) throw InputError("its Draco data is damaged: " + status.error_msg_string());
  check_triangle_count(mesh.num_faces());
  DracoMesh decoded;
  for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face)
    for (const draco::PointIndex& corner : mesh.face(face)) decoded.indices.push_back(corner.value());
  for (int index = 0; index < mesh.num_attributes(); ++index) {
    // The accessor says whether whole numbers stand for fractions.
    draco::PointAttribute& attribute = *mesh.attribute(index);
    attribute.set_normalized(false);
    const std::size_t width = attribute.num_components();
    std::vector<double>& components = decoded.attributes[attribute.unique_id()];
    components.resize(width * mesh.num_points());
    for (draco::PointIndex point(0); point < mesh.num_points(); ++point)
      if (!attribute.ConvertValue(attribute.mapped_index(point), &components[width * point.value()]))
        throw InputError("its Draco data has an attribute that is not a number");
  }
  return decoded;
}

}  // namespace myriad::io::gltf
