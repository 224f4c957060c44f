#pragma once

#include "compute/plan.hpp"

namespace myriad::compute {

inline constexpr std::uint64_t scan_tile_items = 4096;

struct ScanOptions {
  const Type* number = &type_of<std::uint32_t>();
  bool inclusive = false;
  bool flags = false;  ///< Every item but 0 counts as 1
};

/// Plans prefix sums: it sums tiles, scans the sums and goes back down, so no workgroup waits for another.
/// `items` and `sums` are cut alike, and may be the same. Both are used up to a multiple of four items.
void plan_scan(Plan& plan, const Windows& items, const Windows& sums, const ScanOptions& options = {});

/// Lanes that scan together: a subgroup, if the device has a path for them.
std::uint32_t scan_team_size(const gpu::Context& context);

/// What "compute/workgroup_scan.wgsl" needs.
std::string declare_workgroup_scan(const gpu::Context& context, std::uint32_t workgroup_size);

}  // namespace myriad::compute
