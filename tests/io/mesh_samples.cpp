#include "mesh_samples.hpp"

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <fmt/format.h>
#include <meshoptimizer.h>

namespace myriad::test {
namespace {

/// `pattern` for each three numbers.
template <class Number>
std::string in_threes(const std::vector<Number>& numbers, const std::string& pattern, int added = 0) {
  std::string text;
  for (std::size_t at = 0; at < numbers.size(); at += 3)
    text += fmt::format(fmt::runtime(pattern), numbers[at] + added, numbers[at + 1] + added,
                        numbers[at + 2] + added);
  return text;
}

std::vector<float> triangle_soup() {
  const std::vector<float> corners = cube_corners();
  std::vector<float> soup;
  for (const std::size_t index : cube_indices())
    soup.insert(soup.end(), {corners[3 * index], corners[3 * index + 1], corners[3 * index + 2]});
  return soup;
}

Gltf quantised_cube() {
  Gltf file;
  file.json["extensionsRequired"] = {"KHR_mesh_quantization"};
  file.primitive()["attributes"]["POSITION"] = file.add(cube_corners<std::int16_t>(4096), "VEC3");
  file.json["nodes"][0]["scale"] = {0x1p-12, 0x1p-12, 0x1p-12};
  return file;
}

Gltf sparse_cube() {
  Gltf file;
  const std::size_t places = file.add_view(bytes_of<std::uint8_t>({0, 1, 2, 3, 4, 5, 6, 7}));
  Json& accessor = file.json["accessors"][0];
  accessor.erase("bufferView");
  accessor["sparse"] = {{"count", 8},
                        {"indices", {{"bufferView", places}, {"componentType", 5121}}},
                        {"values", {{"bufferView", 0}}}};
  return file;
}

Gltf draco_cube() {
  draco::TriangleSoupMeshBuilder builder;
  builder.Start(12);
  const int position = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
  const std::vector<float> soup = triangle_soup();
  for (std::size_t face = 0; face < 12; ++face)
    builder.SetAttributeValuesForFace(position, draco::FaceIndex(face), &soup[9 * face], &soup[9 * face + 3],
                                      &soup[9 * face + 6]);
  draco::EncoderBuffer encoded;
  if (!draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &encoded).ok())
    throw std::runtime_error("Draco failed");
  Gltf file;
  for (Json& accessor : file.json["accessors"]) accessor.erase("bufferView");
  file.json["extensionsRequired"] = {"KHR_draco_mesh_compression"};
  file.primitive()["extensions"]["KHR_draco_mesh_compression"] = {
      {"bufferView", file.add_view({encoded.data(), encoded.size()})}, {"attributes", {{"POSITION", 0}}}};
  return file;
}

Gltf meshopt_cube() {
  Gltf file;
  file.json["extensionsRequired"] = {"EXT_meshopt_compression"};
  std::vector<unsigned char> room(4096);
  const auto compress = [&](std::size_t view, const char* mode, int count, int stride, std::size_t bytes) {
    Json range = file.json["bufferViews"][file.add_view(bytes_of(room).substr(0, bytes))];
    range.update({{"mode", mode}, {"count", count}, {"byteStride", stride}});
    file.json["bufferViews"][view].update(
        {{"buffer", 1}, {"extensions", {{"EXT_meshopt_compression", range}}}});
  };
  compress(0, "ATTRIBUTES", 8, 12,
           meshopt_encodeVertexBuffer(room.data(), room.size(), cube_corners().data(), 8, 12));
  compress(1, "TRIANGLES", 36, 2,
           meshopt_encodeIndexBuffer(room.data(), room.size(), cube_indices().data(), 36));
  file.json["buffers"][1] = {{"byteLength", 168},
                             {"extensions", {{"EXT_meshopt_compression", {{"fallback", true}}}}}};
  std::fill_n(file.buffer.begin(), 168, '\0');
  return file;
}

}  // namespace

std::vector<std::uint16_t> cube_indices() {
  return {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
          2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5};
}

std::string cube_as_text_stl(double x) {
  const std::vector<float> soup = triangle_soup();
  std::string text = "solid cube\n";
  for (std::size_t at = 0; at < soup.size(); at += 3) {
    text += at % 9 == 0 ? "facet normal 0 0 0\nouter loop\n" : "";
    text += fmt::format("vertex {} {} {}\n", x + soup[at], soup[at + 1], soup[at + 2]);
    text += at % 9 == 6 ? "endloop\nendfacet\n" : "";
  }
  return text + "endsolid cube\n";
}

Samples obj_cubes() {
  const std::string vertices = in_threes(cube_corners(), "v {} {} {}\n");
  const std::string faces = in_threes(cube_indices(), "f {} {} {}\n", 1);
  return {{"plain.obj", vertices + faces},
          {"backwards.obj", vertices + in_threes(cube_indices(), "f {}//1 {}//1 {}//1\n", -8)},
          {"windows.obj", "\uFEFF" + in_threes(cube_corners(), "v\t{} {} {} 1 0 0 # red\r\n") + "vt 0 1\r\n" +
                              in_threes(cube_indices(), "f {}/1 {}/1 \\\r\n{}/1\r\n", 1)},
          {"faces_first.obj", faces + vertices},
          {"three_in_a_line.obj",
           vertices + "v 0.5 0 0\n" +
               replaced(replaced(faces, "f 1 2 6\nf 1 6 5\n", "f 1 9 2 6 5\n"), "f 1 4 2\n", "f 2 9 1 4\n")},
          {"flat_triangle.obj",
           vertices + "v 0.5 0 0\n" + replaced(faces, "f 1 2 6\n", "f 1 9 6\nf 9 2 6\nf 1 2 9\n")}};
}

Samples stl_cubes() {
  const std::string text = cube_as_text_stl();
  std::string records;
  for (std::size_t face = 0; face < 12; ++face)
    records += std::string(12, '\0') + bytes_of(triangle_soup()).substr(36 * face, 36) + "  ";
  return {{"plain.stl", text},
          {"blank_line.stl", "\n" + text},
          {"nan.stl", replaced(text, "normal 0 0 0", "normal nan -nan NaN")},
          {"indefinite.stl", replaced(text, "normal 0 0 0", "normal 1.#IND -1.#IND00e+000 1.#QNAN")},
          {"capitals.stl", replaced(replaced(text, "solid", "SOLID"), "vertex", "VERTEX")},
          {"binary.stl", fmt::format("{:80}", "solid") + bytes_of<int>({12}) + records},
          {"piped.stl", std::string(84, '\0') + records}};
}

Samples ply_cubes() {
  const std::string vertex = "element vertex 8\nproperty float x\nproperty float y\nproperty float z\n";
  const std::string between = "element material 2\nproperty list uchar int ids\n";
  const std::string face = "element face 12\nproperty list uchar ushort vertex_indices\nend_header\n";
  const std::string vertices = in_threes(cube_corners(), "{} {} {}\n");
  const std::string faces = in_threes(cube_indices(), "3 {} {} {}\n");
  const std::string text = "ply\nformat ascii 1.0\n";
  const std::string binary = "ply\nformat binary_little_endian 1.0\n";
  std::string face_records;
  for (std::size_t at = 0; at < 72; at += 6) face_records += '\3' + bytes_of(cube_indices()).substr(at, 6);
  std::string tagged;
  for (std::size_t at = 0; at < 96; at += 12)
    tagged += bytes_of(cube_corners()).substr(at, 12) + bytes_of<std::int64_t>({-7});
  return {{"plain.ply", text + vertex + face + vertices + faces},
          {"between.ply", text + vertex + between + face + vertices + "3 1 2 3\n1 4\n" + faces},
          {"binary_between.ply", binary + vertex + between + face + bytes_of(cube_corners()) +
                                     std::string("\1abcd\0", 6) + face_records},
          {"int64.ply", binary + vertex + "property int64 tag\n" + face + tagged + face_records},
          {"capitals.ply", text + "element VERTEX 8\nproperty FLOAT X\nproperty FLOAT Y\nproperty FLOAT Z\n" +
                               replaced(face, "vertex_indices", "VERTEX_INDEX") + vertices + faces},
          {"strip.ply", text + vertex +
                            "element tristrips 1\nproperty list int int vertex_indices\nend_header\n" +
                            vertices + "14 2 3 0 1 5 3 7 2 6 0 4 5 6 7\n"}};
}

Gltf::Gltf()
    : json(Json::parse(
          R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}], "buffers": [{}]})")) {
  primitive()["attributes"]["POSITION"] = add(cube_corners(), "VEC3");
  primitive()["indices"] = add(cube_indices(), "SCALAR");
}

std::size_t Gltf::add_view(const std::string& bytes) {
  json["bufferViews"].push_back({{"buffer", 0}, {"byteOffset", buffer.size()}, {"byteLength", bytes.size()}});
  buffer += bytes + std::string((4 - bytes.size() % 4) % 4, '\0');
  json["buffers"][0]["byteLength"] = buffer.size();
  return json["bufferViews"].size() - 1;
}

std::size_t Gltf::add_accessor(const std::string& bytes, std::size_t numbers, int component,
                               const std::string& type, bool normalized) {
  const std::map<std::string, std::size_t> widths{
      {"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
  json["accessors"].push_back({{"bufferView", add_view(bytes)},
                               {"componentType", component},
                               {"type", type},
                               {"count", numbers / widths.at(type)},
                               {"normalized", normalized}});
  return json["accessors"].size() - 1;
}

void Gltf::animate(std::size_t node, const std::string& path, const std::vector<float>& values) {
  const std::map<std::string, std::string> types{
      {"translation", "VEC3"}, {"scale", "VEC3"}, {"rotation", "VEC4"}, {"weights", "SCALAR"}};
  const Json sampler{{"input", add<float>({0, 1}, "SCALAR")}, {"output", add(values, types.at(path))}};
  const Json channel{{"sampler", 0}, {"target", {{"node", node}, {"path", path}}}};
  json["animations"].push_back({{"samplers", Json::array({sampler})}, {"channels", Json::array({channel})}});
}

std::string Gltf::glb() const {
  std::string text = json.dump();
  text.resize((text.size() + 3) / 4 * 4, ' ');
  const auto text_size = static_cast<int>(text.size());
  const auto buffer_size = static_cast<int>(buffer.size());
  return "glTF" + bytes_of<int>({2, 28 + text_size + buffer_size, text_size}) + "JSON" + text +
         bytes_of<int>({buffer_size}) + "BIN" + '\0' + buffer;
}

std::map<std::string, Gltf> gltf_cubes() {
  std::map<std::string, Gltf> files{{"plain", {}},
                                    {"quantised", quantised_cube()},
                                    {"sparse", sparse_cube()},
                                    {"draco", draco_cube()},
                                    {"meshopt", meshopt_cube()}};
  Gltf& normalised = files["normalised"];
  normalised.primitive()["attributes"]["POSITION"] =
      normalised.add(cube_corners<std::uint8_t>(255), "VEC3", true);
  Gltf& strip = files["strip"];
  strip.primitive().update(
      {{"mode", 5},
       {"indices", strip.add<std::uint8_t>({2, 3, 0, 1, 5, 3, 7, 2, 6, 0, 4, 5, 6, 7}, "SCALAR")}});
  Gltf& hidden = files["hidden"];
  hidden.json["scenes"][0]["nodes"] = {0, 1, 2};
  hidden.json["nodes"] =
      Json::parse(R"([{"mesh": 0}, {"mesh": 0, "translation": [3, 0, 0], "scale": [0, 0, 0]},
    {"children": [3], "extensions": {"KHR_node_visibility": {"visible": false}}}, {"mesh": 0, "translation": [6, 0, 0]},
    {"name": "in no scene", "mesh": 0, "translation": [9, 0, 0]}])");
  files["cosmetic"].json["extensionsRequired"] = {"KHR_materials_unlit", "KHR_texture_basisu"};
  return files;
}

Gltf busy_gltf() {
  Gltf file;
  file.json["scenes"][0]["nodes"] = {0, 1, 2};
  file.json["nodes"] =
      Json::parse(R"([{"mesh": 0}, {"mesh": 0, "skin": 0}, {"children": [3]}, {"translation": [0, 4, 0]}])");
  file.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] =
      file.add<float>({0, 0, 0, 3, 0, 0}, "VEC3");
  file.json["skins"][0]["joints"] = {2, 3};
  file.bind<float>(0, {0, 1, 0, 0}, {0.5, 0.5, 0, 0});
  file.primitive()["targets"][0]["POSITION"] = 0;
  file.primitive()["attributes"]["TEXCOORD_0"] = file.add(std::vector<std::uint16_t>(16), "VEC2", true);
  file.animate(0, "scale", {0, 0, 0, 1, 1, 1});
  file.animate(1, "weights", {0, 1});
  file.animate(3, "rotation", {0, 0, 0, 1, 0, 1, 0, 0});
  return file;
}

}  // namespace myriad::test
