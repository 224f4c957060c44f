#include "io/mesh/formats.hpp"
#include "io/parsing/ply_header.hpp"

namespace myriad::io {

void prepare_ply(std::string& bytes) {
  std::string_view body = bytes;
  PlyHeader header = take_ply_header(body);
  const auto faces = std::ranges::find(header.elements, "face", &PlyElement::name);
  if (faces == header.elements.end() || faces->count == 0)
    throw InputError("has no triangles; a cloud of points is no surface");
  check_triangle_count(faces->count);
  const bool is_text = header.format == NumberFormat::text;
  if (!is_text) header.text += body;
  std::vector<double> values;
  for (const PlyElement& element : header.elements) {
    for (std::uint64_t index = 0; index < element.count; ++index) {
      std::string_view record = body;
      take_ply_record(body, header.format, element, index, values);
      if (!is_text) continue;
      // Assimp wants each on a line of its own.
      for (record.remove_suffix(body.size()); !record.empty();)
        header.text.append(take_word(record)).push_back(' ');
      header.text.back() = '\n';
    }
  }
  bytes = std::move(header.text);
}

}  // namespace myriad::io
