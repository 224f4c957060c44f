#pragma once
// Runs of numbers in PLY and VTK files.

#include <cstdint>
#include <optional>
#include <string_view>

namespace myriad::io {

struct NumberType {
  enum class Kind : std::uint8_t { whole, natural, real };

  std::size_t bytes = 0;
  Kind kind = Kind::real;
};

/// By its name in either format. Throws an InputError.
NumberType number_type(std::string_view name);

enum class NumberFormat : std::uint8_t { text, little_endian, big_endian };

/// Takes one off the front of `body`, unless that has ended. Throws an InputError for a word that is none.
std::optional<double> take_number(std::string_view& body, NumberFormat format, NumberType type);

}  // namespace myriad::io
