#include "render/palette.hpp"

#include <algorithm>
#include <glm/common.hpp>

namespace myriad::render {
namespace {

// In the order of Sight::Kind. Solids take theirs in turn, and the particles' rise evenly in lightness.
constexpr std::array<std::array<std::uint32_t, stops_per_kind>, kinds> codes{{
    {0xC9CCD1, 0xC9CCD1, 0xC9CCD1, 0xC9CCD1, 0xC9CCD1, 0xC9CCD1},
    {0xD9743A, 0xD9743A, 0xD9743A, 0xD9743A, 0xD9743A, 0xD9743A},
    {0xD9A05B, 0xC9573C, 0xE8C547, 0x8A6B4F, 0x7D5BA6, 0x4F8F7B},
    {0xC8283C, 0xE9A820, 0x2B6CB0, 0x2F9E77, 0x8E44AD, 0xEDE6D6},
    {0x5BC236, 0xE8569B, 0xF29E1F, 0x9B6BE8, 0x24B8B0, 0xE84A3C},
    {0x12307A, 0x155FB8, 0x1E93D6, 0x4CC3E0, 0xA5E6EA, 0xFFFFFF},
    {0x3B0F70, 0x8C2381, 0xD13F62, 0xF3742B, 0xFBB61A, 0xFCF3A0},
}};

}  // namespace

std::uint32_t material_of(Sight::Kind kind, std::size_t index) {
  return static_cast<std::uint32_t>(kind) << 8U |
         static_cast<std::uint32_t>(index % stops_per_kind) * 255 / (stops_per_kind - 1);
}

glm::vec3 colour_of(std::uint32_t code) {
  return glm::vec3(glm::uvec3(code >> 16U, code >> 8U, code) & 255U) / 255.0F;
}

glm::vec3 Palette::colour(Sight::Kind kind, float share) const {
  const float along = share * (stops_per_kind - 1);
  const auto before = std::min(static_cast<std::uint32_t>(along), stops_per_kind - 2);
  const std::size_t stop = static_cast<std::size_t>(kind) * stops_per_kind + before;
  return glm::mix(stops.at(stop), stops.at(stop + 1), along - static_cast<float>(before));
}

const Palette& palette() {
  static const Palette all = [] {
    Palette made;
    for (std::size_t stop = 0; stop < made.stops.size(); ++stop)
      made.stops.at(stop) = {colour_of(codes.at(stop / stops_per_kind).at(stop % stops_per_kind)), 1};
    return made;
  }();
  return all;
}

}  // namespace myriad::render
