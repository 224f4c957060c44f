#include <fmt/format.h>
#include <cmath>

#include "base/text_file.hpp"
#include "io/mesh/formats.hpp"
#include "io/parsing/spelling.hpp"
#include "io/parsing/text.hpp"
#include "myriad/error.hpp"

namespace myriad::io {
namespace {

/// Whether a last line without an end stops within a corner such as 12/7/3.
bool stops_within_corner(std::string_view corners) {
  const std::string_view first = take_word(corners);
  std::string_view last = first;
  for (std::string_view word = first; !word.empty(); word = take_word(corners)) last = word;
  return std::ranges::count(last, '/') < std::ranges::count(first, '/') ||
         (last.ends_with('/') && !first.ends_with('/'));
}

/// From 0. A negative index counts back from the last of `count` so far. Gives -1 for none.
std::int64_t index_in(std::string_view word, std::size_t count) {
  const std::int64_t index = number_in<std::int32_t>(word.substr(0, word.find('/'))).value_or(0);
  return index < 0 ? static_cast<std::int64_t>(count) + index : index - 1;
}

class ObjReader {
 public:
  void read_statement(std::string_view rest) {
    const std::string keyword = lower_case(std::string(take_word(rest)));
    if (keyword == "v") read_vertex(rest);
    if (keyword == "vt") read_uv(rest);
    if (keyword == "f") read_face(rest);
    if (keyword == "surf") throw InputError("has a free-form surface; export it as polygons");
  }

  // A fault in the UVs costs only those.
  ListedMesh finish() {
    if (polygons_.ends.empty())
      throw InputError(fmt::format("has {} vertices and no triangles; is it truncated, or not OBJ?",
                                   mesh_.vertices.size()));
    std::vector<Uv> corner_uvs;
    for (std::size_t corner = 0; corner < uv_indices_.size() && !uvs_.empty(); ++corner) {
      const std::int64_t index = uv_indices_[corner];
      corner_uvs.push_back(index >= 0 && index < std::ssize(uvs_) ? uvs_[index] : Uv{});
    }
    polygons_.add_to(mesh_, corner_uvs, 1);
    return std::move(mesh_);
  }

 private:
  void read_vertex(std::string_view rest) {
    Vec3 position{};
    for (double& coordinate : position) {
      const std::string_view word = take_word(rest);
      if (word.empty()) throw InputError("a vertex has fewer than three numbers; is the file truncated?");
      coordinate = decimal_in(word).value_or(NAN);
      if (!std::isfinite(coordinate))
        throw InputError(fmt::format("a vertex has {}, which is not a finite number", quote(word)));
    }
    // Three more numbers are a colour, and one is a weight for free-form surfaces.
    VertexColour colour{0, 0, 0, 1};
    std::size_t channels = 0;
    for (std::string_view word = take_word(rest); !word.empty() && channels < colour.size();
         word = take_word(rest))
      colour.at(channels++) = static_cast<float>(decimal_in(word).value_or(0));
    if (channels >= 3) {
      mesh_.colours.resize(mesh_.vertices.size());
      mesh_.colours.push_back(colour);
    }
    mesh_.add_vertex(position);
  }

  void read_uv(std::string_view rest) {
    for (float& coordinate : uvs_.emplace_back())
      coordinate = static_cast<float>(decimal_in(take_word(rest)).value_or(0));
  }

  void read_face(std::string_view rest) {
    for (std::string_view word = take_word(rest); !word.empty(); word = take_word(rest)) {
      polygons_.corners.push_back(index_in(word, mesh_.vertices.size()));
      if (polygons_.corners.back() < 0)
        throw InputError(fmt::format("a face has {}, which is not the number of a vertex", quote(word)));
      const std::size_t slash = word.find('/');
      uv_indices_.push_back(slash == std::string_view::npos ? -1
                                                            : index_in(word.substr(slash + 1), uvs_.size()));
    }
    polygons_.close();
  }

  ListedMesh mesh_;
  Polygons polygons_;
  std::vector<Uv> uvs_;
  std::vector<std::int64_t> uv_indices_;  ///< For each corner
};

}  // namespace

std::string take_obj_statement(std::string_view& text, std::size_t& lines) {
  std::string joined(take_line(text));
  joined.resize(std::min(joined.find('#'), joined.size()));
  for (++lines; joined.ends_with('\\'); ++lines) {
    joined.back() = ' ';
    joined += take_line(text);
  }
  return joined;
}

ListedMesh read_obj(std::string_view text) {
  if (text.find('\0') != std::string_view::npos)
    throw InputError("is UTF-16 or is not text; save it as UTF-8");
  text = base::without_bom(text);
  const bool ends_within_line = !text.ends_with('\n');
  ObjReader reader;
  for (std::size_t line = 0; !text.empty();) try {
      const std::string statement = take_obj_statement(text, line);
      reader.read_statement(statement);
      std::string_view rest = statement;
      if (text.empty() && ends_within_line && take_word(rest) == "f" && stops_within_corner(rest))
        throw InputError("is truncated within a face");
    } catch (const InputError& error) {
      throw InputError(fmt::format("line {}: {}", line, error.what()));
    }
  return reader.finish();
}

}  // namespace myriad::io
