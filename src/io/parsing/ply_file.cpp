#include "io/parsing/ply_file.hpp"

#include <fmt/format.h>

#include "base/text_file.hpp"
#include "io/parsing/spelling.hpp"
#include "io/parsing/text.hpp"
#include "myriad/error.hpp"

namespace myriad::io {

std::optional<std::size_t> PlyElement::column(std::initializer_list<std::string_view> names) const {
  for (const std::string_view wanted : names)
    if (const auto found = std::ranges::find(properties, wanted, &PlyProperty::name);
        found != properties.end())
      return found - properties.begin();
  return std::nullopt;
}

std::array<std::size_t, 3> PlyElement::position_columns() const {
  const auto x = column({"x"});
  const auto y = column({"y"});
  const auto z = column({"z"});
  if (!x || !y || !z) throw InputError("its vertices lack x, y or z");
  return {*x, *y, *z};
}

PlyFile::PlyFile(std::string_view bytes) : body_(base::without_bom(bytes)) {
  if (lower_case(std::string(take_word(body_))) != "ply")
    throw InputError("is not PLY: it does not start with \"ply\"");
  const bool has_two_byte_ends = body_.starts_with("\r\n");
  for (;;) {
    if (body_.empty()) throw InputError("is truncated within its header");
    const std::string_view from_line = body_;
    const std::string line = lower_case(std::string(take_line(body_)));
    std::string_view words = line;
    if (take_word(words) != "end_header") {
      read_declaration(line);
      continue;
    }
    // After a lone carriage return, a line feed is the first byte of the data.
    if (!has_two_byte_ends) body_ = from_line.substr(std::min(line.size() + 1, from_line.size()));
    return;
  }
}

void PlyFile::read_declaration(std::string_view line) {
  std::string_view rest = line;
  const std::string_view keyword = take_word(rest);
  const std::string_view first = take_word(rest);
  if (keyword == "format") {
    if (first == "ascii") {
      format_ = NumberFormat::text;
    } else if (first == "binary_big_endian") {
      format_ = NumberFormat::big_endian;
    } else if (first != "binary_little_endian") {
      throw InputError(fmt::format("its header has the unknown format {}", quote(first)));
    }
  } else if (keyword == "element") {
    const auto count = number_in<std::uint64_t>(take_word(rest));
    if (!count) throw InputError(fmt::format("its header has no count in {}", quote(line)));
    elements_.push_back({std::string(first), *count});
  } else if (keyword == "property" && !elements_.empty()) {
    PlyProperty& property = elements_.back().properties.emplace_back();
    if (first == "list") property.count_type = number_type(take_word(rest));
    property.type = number_type(property.count_type ? take_word(rest) : first);
    property.name = take_word(rest);
  } else if (keyword != "property" && keyword.find("property") != std::string_view::npos) {
    // To pass over it would shift every later column.
    throw InputError(fmt::format("its header has a stray character in {}", quote(line)));
  }
}

void PlyFile::for_each_record(const PlyElement& element, const std::function<void(const PlyRecord&)>& visit) {
  if (element.properties.empty() && element.count > 0)
    throw InputError(fmt::format("its header gives {} no property", quote(element.name)));
  PlyRecord record;
  for (std::uint64_t index = 0; index < element.count; ++index) {
    const auto take = [&](NumberType type) {
      std::optional<double> number;
      try {
        number = take_number(body_, format_, type);
      } catch (const InputError& error) {
        throw InputError(fmt::format("a {} {}", element.name, error.what()));
      }
      if (!number)
        throw InputError(fmt::format("is truncated: it holds {} of its {} {} records", index, element.count,
                                     quote(element.name)));
      return record.numbers.emplace_back(*number);
    };
    record.numbers.clear();
    record.ends.clear();
    for (const PlyProperty& property : element.properties) {
      const double length = take(property.count_type.value_or(property.type));
      for (std::uint64_t item = 0; property.count_type && static_cast<double>(item) < length; ++item)
        take(property.type);
      record.ends.push_back(record.numbers.size());
    }
    visit(record);
  }
}

void PlyFile::require_end() {
  if (format_ == NumberFormat::text && decimal_in(take_word(body_)))
    throw InputError("has more numbers than its header gives records and properties for");
}

}  // namespace myriad::io
