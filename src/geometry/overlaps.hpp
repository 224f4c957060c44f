#pragma once

#include <cstdint>
#include <functional>
#include <glm/vec3.hpp>
#include <vector>

#include "myriad/export.hpp"

namespace myriad::geometry {

struct NumberedBox {
  glm::vec3 low;
  glm::vec3 high;
  std::uint32_t number = 0;
};

/// Calls `visit` once with the numbers of each two boxes that meet.
MYRIAD_INTERNAL_API void for_each_overlap(std::vector<NumberedBox> boxes,
                                          const std::function<void(std::uint32_t, std::uint32_t)>& visit);

}  // namespace myriad::geometry
