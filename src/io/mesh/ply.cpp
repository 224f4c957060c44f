#include <map>
#include <vector>

#include "io/mesh/formats.hpp"
#include "io/scene/spelling.hpp"

namespace myriad::io {
namespace {

struct Property {
  std::size_t count_bytes = 0;  ///< 0 unless it is a list
  std::size_t bytes = 0;
};

struct Element {
  std::string name;
  std::uint64_t count = 0;
  std::vector<Property> properties{};
};

struct Header {
  std::string format;
  std::vector<Element> elements;
  std::string text = "ply\n";  ///< Without comments, and with plain line ends
};

std::size_t size_of(std::string_view type) {
  static const std::map<std::string_view, std::size_t> sizes{
      {"char", 1},  {"uchar", 1},   {"int8", 1},   {"uint8", 1},  {"short", 2}, {"ushort", 2},
      {"int16", 2}, {"uint16", 2},  {"int", 4},    {"uint", 4},   {"int32", 4}, {"uint32", 4},
      {"float", 4}, {"float32", 4}, {"double", 8}, {"float64", 8}};
  const auto found = sizes.find(type);
  if (found == sizes.end()) throw InputError(std::format("its header has the unknown type {}", quote(type)));
  return found->second;
}

Header take_header(std::string_view& text) {
  if (lower_case(std::string(take_word(text))) != "ply")
    throw InputError("is not PLY: it does not start with \"ply\"");
  if (text.find("end_header") == std::string_view::npos) throw InputError("is truncated within its header");
  Header header;
  while (!text.empty()) {
    const std::string_view line = take_line(text);
    std::string_view rest = line;
    const std::string_view keyword = take_word(rest);
    const std::string_view first = take_word(rest);
    if (keyword == "end_header") break;
    if (keyword == "format") {
      header.format = first;
    } else if (keyword == "element") {
      const auto count = number_in<std::uint64_t>(take_word(rest));
      if (!count) throw InputError(std::format("its header has no count in {}", quote(line)));
      header.elements.push_back({std::string(first), *count});
    } else if (keyword == "property" && !header.elements.empty()) {
      const std::size_t count_bytes = first == "list" ? size_of(take_word(rest)) : 0;
      header.elements.back().properties.push_back(
          {count_bytes, size_of(count_bytes > 0 ? take_word(rest) : first)});
    } else {
      continue;
    }
    header.text.append(keyword.begin(), line.end()).push_back('\n');
  }
  header.text += "end_header\n";
  return header;
}

/// These return whether the record was whole. This one copies it to `clean`, on a line of its own.
bool take_text_record(std::string_view& body, const Element& element, std::string& clean) {
  for (const Property& property : element.properties) {
    std::uint64_t words = 1;
    for (std::uint64_t index = 0; index < words; ++index) {
      const std::string_view word = take_word(body);
      if (word.empty()) return false;
      if (!number_in<double>(word))
        throw InputError(std::format("a {} has {}, which is not a number", element.name, quote(word)));
      if (index == 0 && property.count_bytes > 0) words += number_in<std::uint32_t>(word).value_or(0);
      clean.append(word).push_back(' ');
    }
  }
  clean.back() = '\n';
  return true;
}

bool take_binary_record(std::string_view& body, const Element& element, bool big_endian) {
  for (const auto& [count_bytes, bytes] : element.properties) {
    if (body.size() < count_bytes) return false;
    std::uint64_t count = count_bytes == 0 ? 1 : 0;
    for (std::size_t byte = 0; byte < count_bytes; ++byte)
      count = count << 8U | static_cast<unsigned char>(body[big_endian ? byte : count_bytes - 1 - byte]);
    if ((body.size() - count_bytes) / bytes < count) return false;
    body.remove_prefix(count_bytes + count * bytes);
  }
  return true;
}

}  // namespace

void prepare_ply(std::string& bytes) {
  std::string_view body = bytes;
  Header header = take_header(body);
  const auto faces = std::ranges::find(header.elements, "face", &Element::name);
  if (faces == header.elements.end() || faces->count == 0)
    throw InputError("has no triangles; a cloud of points is no surface");
  check_triangle_count(faces->count);
  const bool is_text = header.format == "ascii";
  const bool big_endian = header.format == "binary_big_endian";
  if (!is_text) header.text += body;
  for (const Element& element : header.elements) {
    if (element.properties.empty() && element.count > 0)
      throw InputError(std::format("its header gives {} no property", quote(element.name)));
    for (std::uint64_t record = 0; record < element.count; ++record)
      if (!(is_text ? take_text_record(body, element, header.text)
                    : take_binary_record(body, element, big_endian)))
        throw InputError(std::format("is truncated: it holds {} of its {} {} records", record, element.count,
                                     quote(element.name)));
  }
  bytes = std::move(header.text);
}

}  // namespace myriad::io
