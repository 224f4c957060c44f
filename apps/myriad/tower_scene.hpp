#pragma once

#include <string_view>

namespace myriad::app {

/// Cubes of 1 m, which turn as they fall, and so land on each other's edges.
inline constexpr std::string_view tower_scene = R"(
simulation = { duration = 15, fps = 60 }
domain = { min = [-150, -150, 0], max = [150, 150, 200] }
[[bodies]]
box = { min = [-36, -36, 1], max = [-35, -35, 2] }
density = 600
spin = [40, 25, 10]
repeat = { count = [40, 50, 50], step = [1.8, 1.8, 1.8] }
)";

}  // namespace myriad::app
