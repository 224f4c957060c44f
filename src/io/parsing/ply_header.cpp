#include "io/parsing/ply_header.hpp"

#include <fmt/format.h>

#include "io/parsing/spelling.hpp"
#include "io/parsing/text.hpp"
#include "myriad/error.hpp"

namespace myriad::io {

PlyHeader take_ply_header(std::string_view& text) {
  if (lower_case(std::string(take_word(text))) != "ply")
    throw InputError("is not PLY: it does not start with \"ply\"");
  if (text.find("end_header") == std::string_view::npos) throw InputError("is truncated within its header");
  PlyHeader header;
  while (!text.empty()) {
    const std::string_view line = take_line(text);
    std::string_view rest = line;
    const std::string_view keyword = take_word(rest);
    const std::string_view first = take_word(rest);
    if (keyword == "end_header") break;
    if (keyword == "format") {
      if (first == "ascii") header.format = NumberFormat::text;
      if (first == "binary_big_endian") header.format = NumberFormat::big_endian;
    } else if (keyword == "element") {
      const auto count = number_in<std::uint64_t>(take_word(rest));
      if (!count) throw InputError(fmt::format("its header has no count in {}", quote(line)));
      header.elements.push_back({std::string(first), *count});
    } else if (keyword == "property" && !header.elements.empty()) {
      PlyProperty& property = header.elements.back().properties.emplace_back();
      if (first == "list") property.count_type = number_type(take_word(rest));
      property.type = number_type(property.count_type ? take_word(rest) : first);
      property.name = take_word(rest);
    } else if (keyword != "property" && keyword.find("property") != std::string_view::npos) {
      // To pass over it would shift every later column.
      throw InputError(fmt::format("its header has a stray character in {}", quote(line)));
    } else {
      continue;
    }
    header.text.append(keyword.begin(), line.end()).push_back('\n');
  }
  header.text += "end_header\n";
  return header;
}

void take_ply_record(std::string_view& body, NumberFormat format, const PlyElement& element,
                     std::uint64_t index, std::vector<double>& values) {
  if (element.properties.empty())
    throw InputError(fmt::format("its header gives {} no property", quote(element.name)));
  const auto take = [&](NumberType type) {
    std::optional<double> number;
    try {
      number = take_number(body, format, type);
    } catch (const InputError& error) {
      throw InputError(fmt::format("a {} {}", element.name, error.what()));
    }
    if (!number)
      throw InputError(fmt::format("is truncated: it holds {} of its {} {} records", index, element.count,
                                   quote(element.name)));
    return *number;
  };
  values.clear();
  for (const PlyProperty& property : element.properties) {
    values.push_back(take(property.count_type.value_or(property.type)));
    for (std::uint64_t item = 0; property.count_type && static_cast<double>(item) < values.back(); ++item)
      take(property.type);
  }
}

}  // namespace myriad::io
