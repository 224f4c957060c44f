#pragma once

#include "geometry/obstacles.hpp"
#include "system/plan.hpp"

namespace myriad::fluid::sph {

std::unique_ptr<system::Plan> plan(const system::Setting& setting);

/// Every form of its shaders, for checking.
std::vector<gpu::Shader> all_shaders(const geometry::Variant& variant);

}  // namespace myriad::fluid::sph
