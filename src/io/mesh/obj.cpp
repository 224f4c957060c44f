#include <fmt/format.h>
#include <cmath>

#include "io/mesh/formats.hpp"
#include "io/parsing/spelling.hpp"

namespace myriad::io {
namespace {

/// The vertices and faces alone: Assimp gives up on a whole file for a fault in its normals or materials.
struct Geometry {
  std::string text;
  std::int64_t vertices = 0;
  std::int64_t highest_index = 0;
  std::uint64_t triangles = 0;

  void add_vertex(std::string_view rest) {
    text += 'v';
    for (int axis = 0; axis < 3; ++axis) {
      std::string word(take_word(rest));
      if (word.empty()) throw InputError("a vertex has fewer than three numbers; is the file truncated?");
      std::ranges::replace(word, ',', '.');
      const auto number = number_in<double>(word);
      if (!number || !std::isfinite(*number))
        throw InputError(fmt::format("a vertex has {}, which is not a finite number", quote(word)));
      text.append(" ").append(word.starts_with('.') ? "0" : "").append(word);
    }
    text += '\n';
    ++vertices;
  }

  void add_face(std::string_view rest) {
    text += 'f';
    std::uint64_t corners = 0;
    for (std::string_view word = take_word(rest); !word.empty(); word = take_word(rest), ++corners) {
      const std::string_view digits = word.substr(0, word.find('/'));
      const std::int64_t index = number_in<std::int64_t>(digits).value_or(0);
      if (index == 0 || index < -vertices)
        throw InputError(fmt::format("a face has {}, which is not the number of a vertex", quote(word)));
      highest_index = std::max(highest_index, index);
      text.append(" ").append(digits);
    }
    if (corners < 3) throw InputError("a face has fewer than three vertices; is the file truncated?");
    text += '\n';
    check_triangle_count(triangles += corners - 2);
  }
};

/// Whether a last line without an end stops within a corner such as 12/7/3.
bool stops_within_corner(std::string_view corners) {
  const std::string_view first = take_word(corners);
  std::string_view last = first;
  for (std::string_view word = first; !word.empty(); word = take_word(corners)) last = word;
  return std::ranges::count(last, '/') < std::ranges::count(first, '/') ||
         (last.ends_with('/') && !first.ends_with('/'));
}

}  // namespace

std::size_t prepare_obj(std::string& bytes) {
  if (bytes.find('\0') != std::string::npos) throw InputError("is UTF-16 or is not text; save it as UTF-8");
  Geometry geometry;
  std::string_view text = bytes;
  std::string joined;
  for (std::size_t line = 1; !text.empty(); ++line) try {
      joined = take_line(text);
      joined.resize(std::min(joined.find('#'), joined.size()));
      for (; joined.ends_with('\\'); ++line) {
        joined.back() = ' ';
        joined += take_line(text);
      }
      std::string_view rest = joined;
      const std::string_view keyword = take_word(rest);
      if (keyword == "v") geometry.add_vertex(rest);
      if (keyword != "f") continue;
      geometry.add_face(rest);
      if (text.empty() && bytes.back() != '\n' && stops_within_corner(rest))
        throw InputError("is truncated within a face");
    } catch (const InputError& error) {
      throw InputError(fmt::format("line {}: {}", line, error.what()));
    }
  if (geometry.triangles == 0)
    throw InputError(
        fmt::format("has {} vertices and no triangles; is it truncated, or not OBJ?", geometry.vertices));
  if (geometry.highest_index > geometry.vertices)
    throw InputError(fmt::format("a face has vertex {}, but there are only {}", geometry.highest_index,
                                 geometry.vertices));
  bytes = std::move(geometry.text);
  return static_cast<std::size_t>(geometry.vertices);
}

}  // namespace myriad::io
