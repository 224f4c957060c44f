#include "io/parsing/numbers.hpp"

#include <fmt/format.h>
#include <bit>
#include <map>

#include "io/parsing/spelling.hpp"
#include "io/parsing/text.hpp"
#include "myriad/error.hpp"

namespace myriad::io {

NumberType number_type(std::string_view name) {
  using enum NumberType::Kind;
  static const std::map<std::string, NumberType> types{{"char", {1, whole}},
                                                       {"int8", {1, whole}},
                                                       {"signed_char", {1, whole}},
                                                       {"uchar", {1, natural}},
                                                       {"uint8", {1, natural}},
                                                       {"unsigned_char", {1, natural}},
                                                       {"short", {2, whole}},
                                                       {"int16", {2, whole}},
                                                       {"ushort", {2, natural}},
                                                       {"uint16", {2, natural}},
                                                       {"unsigned_short", {2, natural}},
                                                       {"int", {4, whole}},
                                                       {"int32", {4, whole}},
                                                       {"idtype", {4, whole}},
                                                       {"uint", {4, natural}},
                                                       {"uint32", {4, natural}},
                                                       {"unsigned_int", {4, natural}},
                                                       {"long", {8, whole}},
                                                       {"int64", {8, whole}},
                                                       {"uint64", {8, natural}},
                                                       {"unsigned_long", {8, natural}},
                                                       {"float", {4, real}},
                                                       {"float32", {4, real}},
                                                       {"double", {8, real}},
                                                       {"float64", {8, real}}};
  std::string plain = lower_case(std::string(name));
  for (const std::string_view prefix : {"vtk", "type"})
    if (plain.starts_with(prefix)) plain.erase(0, prefix.size());
  const auto found = types.find(plain);
  if (found == types.end()) throw InputError(fmt::format("its header has the unknown type {}", quote(name)));
  return found->second;
}

std::optional<double> take_number(std::string_view& body, NumberFormat format, NumberType type) {
  if (format == NumberFormat::text) {
    const std::string_view word = take_word(body);
    const std::optional<double> number = decimal_in(word);
    if (!number && !word.empty()) throw InputError(fmt::format("has {}, which is not a number", quote(word)));
    return number;
  }
  if (body.size() < type.bytes) return std::nullopt;
  std::uint64_t bits = 0;
  for (std::size_t byte = 0; byte < type.bytes; ++byte)
    bits = bits << 8U | static_cast<unsigned char>(
                            body[format == NumberFormat::big_endian ? byte : type.bytes - 1 - byte]);
  body.remove_prefix(type.bytes);
  if (type.kind == NumberType::Kind::real)
    return type.bytes == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                           : std::bit_cast<double>(bits);
  if (type.kind == NumberType::Kind::natural) return static_cast<double>(bits);
  const std::size_t spare = (64 - 8 * type.bytes) % 64;
  return static_cast<double>(static_cast<std::int64_t>(bits << spare) >> spare);
}

}  // namespace myriad::io
