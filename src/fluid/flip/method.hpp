#pragma once

#include "system/plan.hpp"

namespace myriad::fluid::flip {

std::unique_ptr<system::Plan> plan(const system::Setting& setting);

/// Forms of its shaders that between them have every line, for checking.
std::vector<gpu::Shader> all_shaders();

}  // namespace myriad::fluid::flip
