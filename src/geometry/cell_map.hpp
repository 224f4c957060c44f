#pragma once

#include <unordered_map>
#include <unordered_set>

#include "geometry/cell_box.hpp"

namespace myriad::geometry {

struct CellHash {
  std::size_t operator()(const glm::ivec3& cell) const {
    const glm::vec<3, std::uint64_t> wide(cell);
    return (wide.x * 0x9E3779B97F4A7C15U + wide.y * 0xC2B2AE3D27D4EB4FU + wide.z * 0x165667B19E3779F9U) >>
           16U;
  }
};

template <class Value>
using CellMap = std::unordered_map<glm::ivec3, Value, CellHash>;
using CellSet = std::unordered_set<glm::ivec3, CellHash>;

}  // namespace myriad::geometry
