#pragma once

#include "system/plan.hpp"

namespace myriad::particles {

std::unique_ptr<system::Plan> plan(const system::Setting& setting);

}  // namespace myriad::particles
