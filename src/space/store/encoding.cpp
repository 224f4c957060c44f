#include "space/store/encoding.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <bit>
#include <cmath>

#include "myriad/error.hpp"

namespace myriad::space {

Encoding Encoding::of(Precision precision, bool ids, const Schema& schema) {
  if (precision == Precision::f32) return {};
  if (!std::ranges::equal(schema, std::array{Codec::shared_exponent, Codec::signed_root}, {},
                          &Channel::codec))
    throw Error("a compact record has no room for the channels " + describe(schema));
  // 13 bits of mantissa and 15 doublings, with a bit to spare; and the square of 15 bits.
  return {true, ids, std::ldexp(1.0F, std::ilogb(schema[0].range) + 1 - 27),
          std::ldexp(1.0F, static_cast<int>(std::ceil(std::log2(schema[1].range))) - 30)};
}

std::string describe(const Schema& schema) {
  std::string text;
  for (const Channel& channel : schema)
    text += fmt::format("{}:{};", channel.name,
                        channel.codec == Codec::signed_root ? "signed_root" : "shared_exponent");
  return text;
}

glm::uvec3 Encoding::units_from_origin(const Block& block, std::size_t index) const {
  const auto record = block.words.subspan(index * words());
  const glm::uvec3 position(record[0], record[1], record[2]);
  const glm::uvec3 corner = glm::uvec3(block.origin) << geometry::cell_bits;
  return compact ? ((position & ~1023U) - (corner << 2U)) >> 2U : position - corner;
}

glm::ivec3 Encoding::cell(const Block& block, std::size_t index) const {
  return block.origin + glm::ivec3(units_from_origin(block, index) >> geometry::cell_bits);
}

std::vector<std::uint32_t> Encoding::select(const Block& block, const CellBox& cells) const {
  std::vector<std::uint32_t> chosen;
  for (std::size_t index = 0; index < count(block); ++index) {
    const auto record = block.words.subspan(index * words(), words());
    if (cells.contains(cell(block, index))) chosen.insert(chosen.end(), record.begin(), record.end());
  }
  return chosen;
}

StoredParticle Encoding::decode(const geometry::Grid& grid, const Block& block, std::size_t index) const {
  const auto record = block.words.subspan(index * words());
  const geometry::Units units = grid.unwrap(
      units_from_origin(block, index) + (glm::uvec3(block.origin) << geometry::cell_bits), block.origin);
  if (!compact)
    return {units, record[3],
            std::bit_cast<glm::vec4>(glm::uvec4(record[4], record[5], record[6], record[7]))};
  glm::vec4 payload;
  for (int axis = 0; axis < 3; ++axis) {
    const std::uint32_t mantissa = (record[3] >> (4 * axis) & 15U) << 10U | (record[axis] & 1023U);
    payload[axis] = (static_cast<float>(mantissa) - 8192) * vector_unit *
                    static_cast<float>(1U << (record[3] >> 12U & 15U));
  }
  const std::int32_t root = static_cast<std::int16_t>(record[3] >> 16U);
  payload.w = static_cast<float>(root * std::abs(root)) * root_unit;
  return {units, has_ids ? record[4] : 0, payload};
}

std::string Encoding::declarations() const {
  return gpu::declare_constant("COMPACT", compact) + gpu::declare_constant("HAS_IDS", has_ids) +
         gpu::declare_constant("RECORD_WORDS", words()) +
         fmt::format("const VECTOR_UNIT = 0x1p{}f;\nconst ROOT_UNIT = 0x1p{}f;\n",
                     compact ? std::ilogb(vector_unit) : 0, compact ? std::ilogb(root_unit) : 0);
}

}  // namespace myriad::space
