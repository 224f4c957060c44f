#include <fmt/format.h>
#include <cstring>

#include "io/mesh/formats.hpp"

namespace myriad::io {
namespace {

constexpr std::size_t header_bytes = 84;
constexpr std::size_t triangle_bytes = 50;

void prepare_text(std::string& bytes) {
  bytes = lower_case(std::move(bytes));
  std::string_view text = bytes;
  std::uint64_t facets = 0;
  std::uint64_t vertices = 0;
  bool ended = false;
  for (std::string_view word = take_word(text); !word.empty(); word = take_word(text)) {
    if (word == "solid" || word == "endsolid") {
      ended = word == "endsolid";
      take_line(text);
    }
    if (word == "facet") check_triangle_count(++facets);
    if (word == "vertex") ++vertices;
  }
  if (!ended) throw InputError("is truncated: it does not end with \"endsolid\"");
  if (facets == 0) throw InputError("has no triangles");
  if (vertices != 3 * facets)
    throw InputError(fmt::format("has {} vertices for {} triangles", vertices, facets));
}

}  // namespace

void prepare_stl(std::string& bytes) {
  // A binary file may start with "solid" too, but its count of triangles holds a zero byte.
  const std::string start = lower_case(bytes.substr(0, 256));
  std::string_view words = start;
  if (take_word(words).starts_with("solid") && start.find('\0') == std::string::npos) {
    prepare_text(bytes);
    return;
  }
  if (bytes.size() < header_bytes) throw InputError("is truncated within its header, or is not STL");
  std::uint32_t count = 0;
  std::memcpy(&count, &bytes[header_bytes - sizeof count], sizeof count);
  const std::size_t held = (bytes.size() - header_bytes) / triangle_bytes;
  if (held < count)
    throw InputError(
        fmt::format("is truncated, or is not STL: it holds {} of its {} triangles", held, count));
  if (count == 0) throw InputError("has no triangles");
  check_triangle_count(count);
  if (held > count)
    throw InputError(fmt::format("holds {} triangles, but its header counts {}", held, count));
  bytes.resize(header_bytes + count * triangle_bytes);
}

}  // namespace myriad::io
