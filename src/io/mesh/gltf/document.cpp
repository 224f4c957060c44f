#include "io/mesh/gltf/document.hpp"

#include <fmt/format.h>

#include "io/mesh/gltf/compression.hpp"
#include "io/parsing/base64.hpp"
#include "io/parsing/numbers.hpp"
#include "io/parsing/spelling.hpp"
#include "io/parsing/text.hpp"
#include "myriad/error.hpp"
#include "myriad/mesh_file.hpp"

namespace myriad::io::gltf {
namespace {

constexpr int max_json_depth = 64;

constexpr std::array supported_extensions{"EXT_mesh_gpu_instancing", "EXT_meshopt_compression",
                                          "KHR_animation_pointer",   "KHR_draco_mesh_compression",
                                          "KHR_mesh_quantization",   "KHR_meshopt_compression",
                                          "KHR_node_visibility"};
// Extensions with one of these in their names change only how a shape looks.
constexpr std::array cosmetic_words{"_material", "_texture_", "_lights_", "_technique", "_xmp"};

Json parse_json(std::string_view text) try {
  const auto limit_depth = [](int depth, Json::parse_event_t, Json&) {
    if (depth > max_json_depth) throw InputError("is nested deeper than any glTF file");
    return true;
  };
  // Some exporters pad the chunk with zeros.
  return Json::parse(text.substr(0, text.find_last_not_of('\0') + 1), limit_depth);
} catch (const Json::parse_error& error) {
  throw InputError(error.byte > text.size()
                       ? "is truncated: its JSON does not end"
                       : fmt::format("is not glTF: its JSON is broken at byte {}", error.byte));
}

// RFC 3986, section 2.1.
std::string unescaped(std::string_view uri) {
  std::string text;
  for (; !uri.empty(); uri.remove_prefix(1)) {
    std::uint8_t byte = uri.front();
    if (byte == '%' && uri.size() >= 3 &&
        std::from_chars(&uri[1], &uri[2] + 1, byte, 16).ptr == &uri[2] + 1) {
      uri.remove_prefix(2);
    } else {
      byte = uri.front();
    }
    text.push_back(static_cast<char>(byte));
  }
  return text;
}

std::string fetch(std::string_view uri, const std::filesystem::path& folder) {
  if (uri.starts_with("data:")) {
    uri.remove_prefix(uri.find(',') + 1);
    return take_base64(uri);
  }
  if (uri.find("://") != std::string_view::npos)
    throw InputError(fmt::format("its buffer {} is not a file beside it; download it first", quote(uri)));
  // Some exporters leave a per cent sign in a name unescaped.
  std::filesystem::path path = folder / unescaped(uri);
  if (std::error_code ignored; !std::filesystem::exists(path, ignored)) path = folder / uri;
  try {
    return read_whole_file(path, max_mesh_file_bytes);
  } catch (const InputError& error) {
    throw InputError(fmt::format("its buffer {} {}", quote(uri), error.what()));
  }
}

}  // namespace

const Json& member(const Json& object, std::string_view name) {
  static const Json none = Json::array();
  const auto found = object.find(name);
  return found == object.end() || found->is_null() ? none : *found;
}

const Json& extension(const Json& object, std::string_view name) {
  return member(member(object, "extensions"), name);
}

std::size_t natural(const Json& number) {
  const double value = number.is_number() ? number.get<double>() : -1;
  if (value < 0 || value > 0x1p32 || value != std::floor(value))
    throw InputError(fmt::format("has {} in place of a count or an index", quote(number.dump())));
  return static_cast<std::size_t>(value);
}

std::size_t natural(const Json& object, std::string_view name, std::size_t otherwise) {
  return object.contains(name) ? natural(object.at(name)) : otherwise;
}

// Section 4.4 of the specification.
std::array<std::string_view, 2> chunks_of(std::string_view bytes) {
  if (!bytes.starts_with("glTF")) return {bytes, {}};
  const std::size_t size = bytes.size();
  const auto take_length = [&] {
    const auto number = take_number(bytes, NumberFormat::little_endian, {4, NumberType::Kind::natural});
    if (!number) throw InputError("is truncated within a header");
    return static_cast<std::size_t>(*number);
  };
  take_length();
  if (take_length() != 2) throw InputError("is not glTF 2");
  if (const std::size_t length = take_length(); size < length)
    throw InputError(fmt::format("is truncated: it holds {} of its {} bytes", size, length));
  std::array<std::string_view, 2> chunks{};
  for (std::string_view& chunk : chunks) {
    if (bytes.empty()) break;
    const std::size_t length = take_length();
    take_length();
    if (bytes.size() < length) throw InputError("is truncated within a chunk");
    chunk = bytes.substr(0, length);
    bytes.remove_prefix(length);
  }
  return chunks;
}

Document::Document(std::string_view bytes, std::filesystem::path folder) : folder_(std::move(folder)) {
  const auto [text, binary] = chunks_of(bytes);
  root_ = parse_json(text);
  binary_chunk_ = binary;
  if (!root_.at("asset").at("version").get<std::string>().starts_with('2')) throw InputError("is not glTF 2");
  for (const std::string name : list("extensionsRequired")) {
    const auto holds = [&](const char* word) { return name.find(word) != std::string::npos; };
    if (std::ranges::count(supported_extensions, name) == 0 && std::ranges::none_of(cosmetic_words, holds))
      throw InputError(
          fmt::format("requires the extension {}, which Myriad cannot read; export it without", quote(name)));
  }
}

const Json& Document::item(std::string_view list_name, const Json& index) const {
  const Json& items = list(list_name);
  if (natural(index) >= items.size())
    throw InputError(
        fmt::format("refers to {}[{}], but has only {}", list_name, natural(index), items.size()));
  return items.at(natural(index));
}

std::string_view Document::range_bytes(const Json& range) {
  const Json& buffer = item("buffers", range.at("buffer"));
  const std::size_t index = natural(range.at("buffer"));
  if (buffer.contains("uri") && !buffers_.contains(index))
    buffers_.emplace(index, fetch(buffer.at("uri").get_ref<const std::string&>(), folder_));
  const std::string_view bytes = buffer.contains("uri") ? buffers_.at(index) : binary_chunk_;
  const std::size_t offset = natural(range, "byteOffset", 0);
  const std::size_t length = natural(range.at("byteLength"));
  if (offset + length > bytes.size())
    throw InputError(fmt::format("its buffer {} is truncated: it holds {} of {} bytes", index, bytes.size(),
                                 offset + length));
  return bytes.substr(offset, length);
}

std::string_view Document::view_bytes(const Json& index) {
  const Json& view = item("bufferViews", index);
  for (const char* name : {"EXT_meshopt_compression", "KHR_meshopt_compression"}) {
    const Json& compression = extension(view, name);
    if (compression.empty()) continue;
    const auto [found, is_new] = decompressed_views_.try_emplace(natural(index));
    if (is_new) found->second = decode_meshopt(compression, range_bytes(compression));
    return found->second;
  }
  return range_bytes(view);
}

}  // namespace myriad::io::gltf
