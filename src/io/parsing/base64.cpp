// RFC 4648, section 4.
#include "io/parsing/base64.hpp"

#include <fmt/format.h>
#include <array>
#include <cstdint>

#include "io/parsing/spelling.hpp"
#include "myriad/error.hpp"

namespace myriad::io {

std::string take_base64(std::string_view& text, std::size_t bytes) {
  static constexpr std::array values = [] {
    constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<std::uint8_t, 256> table{};  // One more than each character's value
    for (std::size_t value = 0; value < alphabet.size(); ++value) table.at(alphabet[value]) = value + 1;
    return table;
  }();
  std::string decoded;
  while (decoded.size() < bytes && !text.empty()) {
    std::uint32_t group = 0;
    unsigned bits = 0;
    for (int taken = 0; taken < 4 && !text.empty(); text.remove_prefix(1)) {
      const auto character = static_cast<unsigned char>(text.front());
      if (character <= ' ') continue;
      ++taken;
      if (character == '=') continue;
      if (values.at(character) == 0)
        throw InputError(fmt::format("its base64 data has the stray character {}", quote(text.substr(0, 1))));
      group = group << 6U | (values.at(character) - 1U);
      bits += 6;
    }
    for (; bits >= 8; bits -= 8) decoded.push_back(static_cast<char>(group >> (bits - 8)));
  }
  return decoded;
}

}  // namespace myriad::io
