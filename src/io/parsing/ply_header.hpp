#pragma once

#include <string>
#include <vector>

#include "io/parsing/numbers.hpp"

namespace myriad::io {

struct PlyProperty {
  std::string name;
  NumberType type;
  std::optional<NumberType> count_type;  ///< Of a list
};

struct PlyElement {
  std::string name;
  std::uint64_t count = 0;
  std::vector<PlyProperty> properties{};
};

struct PlyHeader {
  NumberFormat format = NumberFormat::little_endian;
  std::vector<PlyElement> elements;
  std::string text = "ply\n";  ///< Without comments, and with plain line ends
};

/// These take a piece off the front of the file's bytes, or throw an InputError with the cause.
PlyHeader take_ply_header(std::string_view& text);
/// Gives a value for each property, which for a list is its length. `index` is for the message.
void take_ply_record(std::string_view& body, NumberFormat format, const PlyElement& element,
                     std::uint64_t index, std::vector<double>& values);

}  // namespace myriad::io
