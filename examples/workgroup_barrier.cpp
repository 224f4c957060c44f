// A reduction: the lanes of a workgroup add their numbers in a tree, in workgroup memory.
#include <iostream>
#include <myriad/compute.hpp>
#include <numeric>

using namespace myriad::compute;

int main() try {
  std::vector<std::uint32_t> numbers(50'001);
  std::iota(numbers.begin(), numbers.end(), 0);
  const myriad::Device device({.default_limits = true});
  const Array items(device, numbers);
  Array<std::uint32_t> total(device, 1);

  Kernel add(device, {__FILE__, __LINE__, R"(
    var<workgroup> sums: array<u32, WORKGROUP_SIZE>;

    fn each(item: Item) {
      sums[item.lane] = items_load(item.index); // 0 for a spare lane, which must still reach the barriers
      for (var half = WORKGROUP_SIZE / 2u; half > 0u; half /= 2u) {
        workgroupBarrier(); // The sums of the round before are written.
        if (item.lane < half) {
          sums[item.lane] += sums[item.lane + half];
        }
      }
      if (item.lane == 0u) {
        total_add(0u, sums[0]);
      }
    })"},
             {.whole_workgroups = true});
  add.run(items.size(), {window("items", items), routed("total", total, Access::atomic)});

  const std::uint32_t found = total.read().get().front();
  std::cout << "The sum is " << found << '\n';
  return found == std::accumulate(numbers.begin(), numbers.end(), 0U) ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
