#include <fmt/format.h>
#include <cstring>
#include <nlohmann/json.hpp>

#include "io/mesh/formats.hpp"

namespace myriad::io {
namespace {

using nlohmann::json;

// Where a GLB file keeps its own length, the length of its JSON, and the JSON.
constexpr std::size_t file_length_at = 8;
constexpr std::size_t json_length_at = 12;
constexpr std::size_t json_at = 20;
constexpr int max_json_depth = 64;

std::size_t length_at(const std::string& bytes, std::size_t offset) {
  std::uint32_t length = 0;
  std::memcpy(&length, &bytes[offset], sizeof length);
  return length;
}

void set_length(std::string& bytes, std::size_t offset, std::size_t length) {
  const auto narrow = static_cast<std::uint32_t>(length);
  std::memcpy(&bytes[offset], &narrow, sizeof narrow);
}

void check_sizes(const json& document) {
  for (const json& accessor : document.value("accessors", json::array())) {
    const auto count = accessor.at("count").get<std::uint64_t>();
    if (count > 3 * max_mesh_triangles) check_triangle_count((count + 2) / 3);
  }
}

std::string prepared_json(std::string_view text) try {
  json document = json::parse(text, [](int depth, json::parse_event_t, json&) {
    if (depth > max_json_depth) throw InputError("is nested deeper than any glTF file");
    return true;
  });
  if (!document.at("asset").at("version").get<std::string>().starts_with('2'))
    throw InputError("is not glTF 2");
  check_sizes(document);
  // Assimp finds joints and animated nodes by name, and glTF lets names repeat.
  std::size_t index = 0;
  for (json& node : document["nodes"]) node["name"] = std::to_string(index++);
  if (index == 0) throw InputError("has no triangles");
  for (json& mesh : document["meshes"])
    for (json& primitive : mesh["primitives"]) primitive.erase("material");
  if (!document.contains("scene")) document["scene"] = 0;
  return document.dump();
} catch (const json::parse_error& error) {
  throw InputError(error.byte > text.size()
                       ? "is truncated: its JSON does not end"
                       : fmt::format("is not glTF: its JSON is broken at byte {}", error.byte));
} catch (const json::exception& error) {
  throw InputError(fmt::format("is not valid glTF: {}", error.what()));
}

}  // namespace

void prepare_gltf(std::string& bytes) {
  if (!bytes.starts_with("glTF")) {
    bytes = prepared_json(bytes);
    return;
  }
  if (bytes.size() < json_at) throw InputError("is truncated within its header");
  const std::size_t json_length = length_at(bytes, json_length_at);
  const std::size_t length = std::max(length_at(bytes, file_length_at), json_at + json_length);
  if (bytes.size() < length)
    throw InputError(fmt::format("is truncated: it holds {} of its {} bytes", bytes.size(), length));
  std::string text = prepared_json(std::string_view(bytes).substr(json_at, json_length));
  text.resize((text.size() + 3) / 4 * 4, ' ');
  bytes.replace(json_at, json_length, text);
  set_length(bytes, json_length_at, text.size());
  set_length(bytes, file_length_at, length - json_length + text.size());
}

}  // namespace myriad::io
