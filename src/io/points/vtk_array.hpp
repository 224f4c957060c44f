#pragma once

#include <pugixml.hpp>
#include <string>
#include <vector>

#include "io/parsing/numbers.hpp"

namespace myriad::io {

/// Reads the data arrays of a VTK XML file: as text, in base64 or appended, and compressed or not.
class VtkArrays {
 public:
  /// `appended` is what follows the underscore in the file's AppendedData.
  VtkArrays(pugi::xml_node file, std::string_view appended);

  /// Throws an InputError unless the DataArray holds `count` numbers.
  std::vector<double> read(pugi::xml_node array, std::size_t count) const;

 private:
  std::string read_bytes(std::string_view source, bool is_base64, std::size_t size) const;

  NumberFormat byte_order_;
  NumberType header_type_;
  std::string compressor_;
  std::string_view appended_;
  bool appends_base64_;
};

}  // namespace myriad::io
