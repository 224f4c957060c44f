#include <fmt/format.h>

#include "base/text_file.hpp"
#include "io/mesh/formats.hpp"
#include "io/parsing/numbers.hpp"
#include "io/parsing/spelling.hpp"
#include "io/parsing/text.hpp"
#include "myriad/error.hpp"

namespace myriad::io {
namespace {

constexpr std::size_t title_bytes = 80;
constexpr std::size_t normal_bytes = 12;
constexpr std::size_t triangle_bytes = 50;

/// In lower case. Passes over comments, and the byte order marks of files that were joined.
std::string take_keyword(std::string_view& text) {
  for (;; take_line(text)) {
    const std::string_view word = base::without_bom(take_word(text));
    if (!word.starts_with('#') && !word.starts_with(';') && !word.starts_with("//"))
      return lower_case(std::string(word));
  }
}

// The normal is not read, since exporters write anything there for a triangle without area.
void read_facet(std::string_view& text, ListedMesh& mesh) {
  std::vector<std::uint32_t> corners;
  for (std::string word; word != "endfacet"; word = take_keyword(text)) {
    if (text.empty()) throw InputError("is truncated within a facet");
    if (word == "facet")
      throw InputError(fmt::format("facet {} lacks its \"endfacet\"", mesh.triangles.size() + 1));
    if (word != "vertex") continue;
    Vec3 position{};
    for (double& coordinate : position) {
      const std::string_view number = take_word(text);
      const std::optional<double> value = decimal_in(number);
      if (!value)
        throw InputError(number.empty()
                             ? "is truncated within a facet"
                             : fmt::format("a vertex has {}, which is not a number", quote(number)));
      coordinate = *value;
    }
    corners.push_back(static_cast<std::uint32_t>(mesh.vertices.size()));
    mesh.add_vertex(position);
  }
  if (corners.size() < 3)
    throw InputError(fmt::format("facet {} has only {} vertices", mesh.triangles.size() + 1, corners.size()));
  mesh.add_polygon(corners);
}

// Between facets stand the names of the solids, which may hold any word.
ListedMesh read_text_stl(std::string_view text) {
  ListedMesh mesh;
  bool has_ended = false;
  for (std::string previous; !text.empty();) {
    std::string word = take_keyword(text);
    if (previous == "facet" && (word == "normal" || word == "outer")) {
      read_facet(text, mesh);
      has_ended = false;
    } else if (word == "endloop") {
      throw InputError(
          fmt::format("facet {} does not start with \"facet normal\"", mesh.triangles.size() + 1));
    } else if (word.starts_with("endsolid") || (previous == "end" && word == "solid")) {
      has_ended = true;
      take_line(text);
    } else if (word == "solid") {
      has_ended = false;
    }
    previous = std::move(word);
  }
  if (!has_ended) throw InputError("is truncated: it does not end with \"endsolid\"");
  return mesh;
}

ListedMesh read_binary_stl(std::string_view bytes) {
  const auto take = [](std::string_view& from, NumberType type) {
    return take_number(from, NumberFormat::little_endian, type);
  };
  bytes.remove_prefix(std::min(title_bytes, bytes.size()));
  const std::optional<double> count = take(bytes, {4, NumberType::Kind::natural});
  if (!count) throw InputError("is truncated within its header, or is not STL");
  const std::size_t held = bytes.size() / triangle_bytes;
  if (static_cast<double>(held) < *count)
    throw InputError(
        fmt::format("is truncated, or is not STL: it holds {} of its {} triangles", held, *count));
  // A program that writes to a pipe cannot go back to fill in the count.
  if (static_cast<double>(held) > *count && (*count > 0 || bytes.size() % triangle_bytes != 0))
    throw InputError(fmt::format("holds {} triangles, but its header counts {}", held, *count));
  check_triangle_count(held);
  ListedMesh mesh;
  for (std::uint32_t triangle = 0; triangle < held; ++triangle) {
    std::string_view record = bytes.substr(triangle * triangle_bytes + normal_bytes);
    for (int corner = 0; corner < 3; ++corner) {
      Vec3 position{};
      for (double& coordinate : position) coordinate = take(record, {4, NumberType::Kind::real}).value_or(0);
      mesh.add_vertex(position);
    }
    mesh.add_polygon(Triangle{3 * triangle, 3 * triangle + 1, 3 * triangle + 2});
  }
  return mesh;
}

}  // namespace

// A binary file may start with "solid" too, but its count of triangles holds a zero byte.
bool is_text_stl(std::string_view bytes) {
  return bytes.substr(0, 256).find('\0') == std::string_view::npos;
}

ListedMesh read_stl(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFEs") || bytes.starts_with("\xFE\xFF"))
    throw InputError("is UTF-16; save it as UTF-8");
  return is_text_stl(bytes) ? read_text_stl(bytes) : read_binary_stl(bytes);
}

}  // namespace myriad::io
