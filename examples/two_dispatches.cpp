// A dependency across workgroups. Every item needs the peak of all items, and no barrier reaches that far,
// so the work is cut into two dispatches. Nothing returns to the host between them.
#include <iostream>
#include <myriad/compute.hpp>

using namespace myriad::compute;

int main() try {
  std::vector<std::uint32_t> heights(100'000);
  for (std::uint32_t i = 0; i < heights.size(); ++i) heights[i] = i * 37 % 99'991;
  const myriad::Device device({.default_limits = true});
  Array items(device, heights);
  Array<std::uint32_t> peak(device, 1);

  Kernel find_peak(device, {__FILE__, __LINE__, R"(
    fn each(item: Item) {
      peak_max(0u, items_load(item.index));
    })"});
  Kernel to_depths(device, {__FILE__, __LINE__, R"(
    fn each(item: Item) {
      items_store(item.index, peak_load(0u) - items_load(item.index));
    })"});
  find_peak.run(items.size(), {window("items", items, Access::read), routed("peak", peak, Access::atomic)});
  to_depths.run(items.size(), {window("items", items), routed("peak", peak, Access::read)});

  const std::uint32_t highest = std::ranges::max(heights);
  for (std::uint32_t& height : heights) height = highest - height;
  if (items.read().get() != heights) throw std::runtime_error("an item saw the peak before it was complete");
  std::cout << "Every item saw the peak, " << highest << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
