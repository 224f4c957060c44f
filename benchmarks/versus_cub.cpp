// Times reduce, scan and sort beside NVIDIA's CUB, on the same items.
#include <fmt/format.h>
#include <iostream>
#include <myriad/compute.hpp>

#include "cub_times.hpp"
#include "myriad/stopwatch.hpp"

using namespace myriad::compute;
using myriad::app::time_calls;

int main() try {
  constexpr int count = 1 << 28;
  constexpr unsigned trials = 5;
  constexpr unsigned calls = 200;  // The first submission and the last wait take some 0.7 ms.
  const myriad::Device device;
  Array<float> numbers(device, count);
  Array<std::uint32_t> keys(device, count);
  Array<std::uint32_t> values(device, count);
  Kernel fill(device, {.text = R"(#include "myriad/random.wgsl"
    fn each(item: Item) {
      keys_store(item.index, random_bits(item.index));
      numbers_store(item.index, random_unit(item.index));
    })"});
  const auto refill = [&] { fill.run(count, {window("keys", keys), window("numbers", numbers)}); };
  refill();
  std::vector<std::uint32_t> sorted = keys.read().get();
  const CubTimes cub = time_cub(numbers.read().get().data(), sorted.data(), count, trials, calls);

  const auto print = [](const char* name, double own, double other) {
    std::cout << fmt::format("{:<8}Myriad {:7.3f} ms   CUB {:7.3f} ms   {:.0f}% of its speed\n", name,
                             1e3 * own, 1e3 * other, 100 * other / own);
  };
  Sorter sorter(device);
  std::cout << fmt::format("{}, {} items\n", device.info().name, count);
  print("reduce", time_calls(device, trials, calls, [&] { sum(numbers); }), cub.sum);
  print("scan", time_calls(device, trials, calls, [&] { exclusive_scan(keys, values); }), cub.scan);
  print("sort", time_calls(device, trials, 1, [&] { sorter.sort(keys, values); }, refill), cub.sort);
  if (keys.read().get() != sorted) throw std::runtime_error("the two sorts differ");
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
