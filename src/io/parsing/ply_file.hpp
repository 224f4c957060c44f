#pragma once
// The elements and records of a PLY file. Everything here throws an InputError with the cause.

#include <array>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "io/parsing/numbers.hpp"

namespace myriad::io {

/// Names are in lower case.
struct PlyProperty {
  std::string name;
  NumberType type;
  std::optional<NumberType> count_type;  ///< Of a list
};

struct PlyElement {
  std::string name;
  std::uint64_t count = 0;
  std::vector<PlyProperty> properties{};

  /// The place of the property that has the first of these names that any has.
  std::optional<std::size_t> column(std::initializer_list<std::string_view> names) const;
  std::array<std::size_t, 3> position_columns() const;
};

struct PlyRecord {
  std::vector<double> numbers;    ///< Each property's value, or a list's length and then its items
  std::vector<std::size_t> ends;  ///< Of each property in `numbers`

  double operator[](std::size_t column) const { return numbers[start(column)]; }
  std::span<const double> list(std::size_t column) const {
    return std::span(numbers).first(ends[column]).subspan(start(column) + 1);
  }

 private:
  std::size_t start(std::size_t column) const { return column == 0 ? 0 : ends[column - 1]; }
};

class PlyFile {
 public:
  /// Reads the header.
  explicit PlyFile(std::string_view bytes);

  const std::vector<PlyElement>& elements() const { return elements_; }
  NumberFormat format() const { return format_; }
  /// What has not been read yet.
  std::string_view rest() const { return body_; }

  /// The elements must be read in their order.
  void for_each_record(const PlyElement& element, const std::function<void(const PlyRecord&)>& visit);
  /// After the last element.
  void require_end();

 private:
  void read_declaration(std::string_view line);

  std::string_view body_;
  NumberFormat format_ = NumberFormat::little_endian;
  std::vector<PlyElement> elements_;
};

}  // namespace myriad::io
