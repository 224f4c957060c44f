#include <fmt/format.h>
#include <bit>

#include "compute/plan.hpp"
#include "compute/sort_keys.hpp"
#include "myriad/compute/primitives.hpp"

namespace myriad::compute {

void untyped::sort_groups(AnyArray& keys, AnyArray* values, std::uint32_t group_size) {
  constexpr std::uint32_t max_group_size = 2048;  // Fills the 16 KiB of workgroup memory
  if (!std::has_single_bit(group_size) || group_size > max_group_size) {
    throw InputError(fmt::format("sort_groups: the size must be a power of two of at most {}, but is {}",
                                 max_group_size, group_size));
  }
  const Chunks* carried = values != nullptr ? &values->chunks() : nullptr;
  const std::uint32_t tile = std::max(group_size, 2 * lanes);
  const gpu::Shader shader{"compute/bitonic_sort.wgsl",
                           declare_sorted(keys.chunks(), carried) + gpu::declare_constant("TILE_KEYS", tile) +
                               gpu::declare_constant("GROUP_KEYS", group_size),
                           lanes};
  Plan plan(keys.chunks().context());
  for (const Window& window : keys.chunks().windows()) {
    gpu::Bindings bindings{{"keys", window.binding}};
    if (carried != nullptr) bindings.emplace("values", carried->binding(window.first, window.count));
    plan.add(shader, gpu::divide_rounding_up(window.count, tile), bindings);
  }
  plan.run();
}

}  // namespace myriad::compute
