#include <span>

#include "io/parsing/ply_header.hpp"
#include "io/parsing/text.hpp"
#include "io/points/formats.hpp"

namespace myriad::io {
namespace {

using Columns = std::array<std::size_t, 3>;

std::optional<std::size_t> column_named(const PlyElement& element, const std::string& name) {
  const auto found = std::ranges::find(element.properties, name,
                                       [](const PlyProperty& property) { return lower_case(property.name); });
  return found == element.properties.end() ? std::nullopt
                                           : std::optional<std::size_t>(found - element.properties.begin());
}

std::optional<Columns> columns_named(const PlyElement& element, const std::string& stem,
                                     std::string_view endings) {
  Columns columns{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const auto column = column_named(element, stem + endings[axis]);
    if (!column) return std::nullopt;
    columns.at(axis) = *column;
  }
  return columns;
}

std::optional<Columns> velocity_columns(const PlyElement& element) {
  for (const char* stem : {"v", "v_", "vel_", "velocity", "velocity_"})
    for (const char* endings : {"xyz", "012", "123"})
      if (const auto columns = columns_named(element, stem, endings)) return columns;
  return std::nullopt;
}

}  // namespace

Points read_ply_points(std::string_view bytes) {
  const PlyHeader header = take_ply_header(bytes);
  const auto vertex = std::ranges::find(header.elements, "vertex", &PlyElement::name);
  check_point_count(vertex == header.elements.end() ? 0 : vertex->count);
  const std::optional<Columns> position = columns_named(*vertex, "", "xyz");
  if (!position) throw InputError("its vertices lack x, y or z");
  const std::optional<Columns> velocity = velocity_columns(*vertex);
  const std::optional<std::size_t> pressure = column_named(*vertex, "pressure");

  std::vector<double> values;
  for (const PlyElement& earlier : std::span(header.elements.begin(), vertex))
    for (std::uint64_t index = 0; index < earlier.count; ++index)
      take_ply_record(bytes, header.format, earlier, index, values);
  const auto narrow = [&](std::size_t column) { return static_cast<float>(values[column]); };
  Points points;
  for (std::uint64_t index = 0; index < vertex->count; ++index) {
    take_ply_record(bytes, header.format, *vertex, index, values);
    points.positions.push_back({values[(*position)[0]], values[(*position)[1]], values[(*position)[2]]});
    if (velocity)
      points.velocities.push_back({narrow((*velocity)[0]), narrow((*velocity)[1]), narrow((*velocity)[2])});
    if (pressure) points.pressures.push_back(narrow(*pressure));
  }
  if (header.format == NumberFormat::text && vertex + 1 == header.elements.end() &&
      number_in<double>(take_word(bytes)))
    throw InputError("has more numbers than its header gives vertices and properties for");
  return points;
}

}  // namespace myriad::io
