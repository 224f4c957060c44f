#pragma once
// Everything here throws an InputError, or one of nlohmann's exceptions for a member of the wrong type.

#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>
#include <string_view>

namespace myriad::io::gltf {

using Json = nlohmann::json;

/// The member, or an empty array if there is none.
const Json& member(const Json& object, std::string_view name);
const Json& extension(const Json& object, std::string_view name);
/// A count, an offset or an index.
std::size_t natural(const Json& number);
std::size_t natural(const Json& object, std::string_view name, std::size_t otherwise);

/// The JSON and the binary chunk of a GLB file, or else the text of a .gltf file and nothing.
std::array<std::string_view, 2> chunks_of(std::string_view bytes);

/// A file's JSON, and the bytes that it names.
class Document {
 public:
  /// Refuses a file that requires an extension which could change its shapes, and which is not supported.
  Document(std::string_view bytes, std::filesystem::path folder);

  /// One of the top level, such as "nodes".
  const Json& list(std::string_view name) const { return member(root_, name); }
  const Json& item(std::string_view list_name, const Json& index) const;
  /// Of the buffer view with this index, decompressed. They last as long as the document.
  std::string_view view_bytes(const Json& index);

 private:
  std::string_view range_bytes(const Json& range);

  Json root_;
  std::filesystem::path folder_;
  std::string_view binary_chunk_;
  std::map<std::size_t, std::string> buffers_;
  std::map<std::size_t, std::string> decompressed_views_;
};

}  // namespace myriad::io::gltf
