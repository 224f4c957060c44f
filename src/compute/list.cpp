#include "myriad/compute/list.hpp"

#include <fmt/format.h>

#include "myriad/error.hpp"

namespace myriad::compute {

AnyList::AnyList(const Device& device, std::uint64_t capacity, std::uint32_t vertices_per_item)
    : capacity_(capacity), vertices_per_item_(vertices_per_item), state_(device), scratch_(device, 0) {
  if (capacity > max_capacity)
    throw InputError(fmt::format("a list holds at most {} items, not {}", max_capacity, capacity));
  reset();
}

std::uint32_t AnyList::size() const {
  const ListState now = state_.read().get().front();
  if (now.overflow != 0)
    throw GpuError(
        fmt::format("a list of capacity {} overflowed: {} items did not fit", capacity_, now.overflow));
  return now.count;
}

Array<std::uint32_t>& AnyList::scratch(std::uint64_t size) {
  if (scratch_.size() != size) scratch_ = Array<std::uint32_t>(state_.device(), size);
  return scratch_;
}

void AnyList::reset(std::uint32_t count) {
  if (count > capacity_)
    throw InputError(fmt::format("a list of capacity {} cannot hold {} items", capacity_, count));
  const ListState fresh{.vertices_per_item = vertices_per_item_, .count = count};
  state_.write({&fresh, 1});
}

}  // namespace myriad::compute
