#include "throughput.hpp"

#include <fmt/format.h>

#include "myriad/compute.hpp"
#include "myriad/world.hpp"
#include "stopwatch.hpp"

namespace myriad::app {
namespace {

using namespace compute;

constexpr unsigned calls = 20;

/// The size of a case on this device: the CPU driver gets a token one, and a small GPU half its memory.
std::uint64_t fitted(const Device& device, std::uint64_t items, std::uint64_t bytes_each) {
  if (device.info().kind == AdapterKind::cpu) return items / 4096;
  return std::min(items, device.info().memory_bytes.value_or(std::uint64_t{4} << 30) / 2 / bytes_each);
}

// Bytes read plus written each second, by the fastest workgroup size.
double copy_bandwidth(const Device& device, unsigned repeats) {
  DoubleBuffer<Vec4u> buffer(device, fitted(device, 1U << 28U, 3 * sizeof(Vec4u)));
  Kernel copy(device, {.text = "fn each(item: Item) { back_store(item.index, front_load(item.index)); }"});
  const compute::Arguments arguments{window("front", buffer.front(), Access::read),
                                     window("back", buffer.back())};
  const std::uint64_t items = buffer.front().size();
  copy.tune(items, arguments);
  return static_cast<double>(2 * items * sizeof(Vec4u)) /
         time_calls(device, repeats, calls, [&] { copy.run(items, arguments); });
}

void add_primitives(const Device& device, unsigned repeats, std::vector<Figure>& figures) {
  const std::uint64_t count = fitted(device, 1U << 28U, 32);
  Array<std::uint32_t> keys(device, count);
  Array<std::uint32_t> values(device, count);
  Array<float> numbers(device, count);
  List<float> kept(device, count);
  Array<std::uint32_t> bins(device, 256);
  Sorter sorter(device);
  Kernel draw(device, {.text = R"(#include "myriad/random.wgsl"
    fn each(item: Item) { keys_store(item.index, random_bits(item.index) & mask); })"});
  const auto keys_of = [&](std::uint32_t mask) {
    return [&, mask] { draw.run(count, {window("keys", keys), value("mask", mask)}); };
  };
  const auto add = [&](const char* name, double seconds) { figures.push_back({name, 1e3 * seconds, "ms"}); };
  const Extent grid(256, 256, count / 65536);
  DoubleBuffer<float> cells(device, grid.items());
  figures.push_back({"items", static_cast<double>(count), ""});
  add("noise in 3D", time_calls(device, repeats, 2, [&] { fill_noise(cells.front(), grid, 16); }));
  add("blur in 3D, sigma 2", time_calls(device, repeats, 2, [&] { blur(cells, grid, 2); }));
  add("sum", time_calls(device, repeats, calls, [&] { sum(numbers); }));
  add("scan", time_calls(device, repeats, calls, [&] { exclusive_scan(keys, values); }));
  add("histogram, 256 bins",
      time_calls(device, repeats, calls, [&] { histogram(keys, bins); }, keys_of(255)));
  add("compaction of half",
      time_calls(device, repeats, 2, [&] { compact(numbers, keys, kept); }, keys_of(1)));
  add("radix sort of pairs",
      time_calls(device, repeats, 1, [&] { sorter.sort(keys, values); }, keys_of(~0U)));
  add("bitonic sort, groups of 1024",
      time_calls(device, repeats, 1, [&] { sort_groups(keys, values, 1024); }, keys_of(~0U)));
}

// On an array of six windows, so that routing has a choice to make.
void add_kernels(DeviceOptions options, unsigned repeats, std::vector<Figure>& figures) {
  options.max_binding_bytes = std::max(fitted(Device(options), 128U << 20U, 16), min_binding_bytes);
  const Device device(options);
  const std::uint64_t count = 6 * Array<Vec4f>(device, 0).window_size();
  Array<Vec4f> items(device, count);
  Array<Vec4f> gathered(device, count);
  const Wgsl add_one{.text =
                         "fn each(item: Item) { items_store(item.index, items_load(item.index) + 1.0); }"};
  Kernel update(device, add_one);
  Kernel gather(device, {.text = R"(#include "myriad/random.wgsl"
    fn each(item: Item) { gathered_store(item.index, items_load(random_bits(item.index) % items_size())); })"});
  const auto add = [&](const std::string& name, double seconds) {
    figures.push_back({name, static_cast<double>(2 * count * sizeof(Vec4f)) / seconds / 1e9, "GB/s"});
  };
  const auto time = [&](Kernel& kernel, const compute::Arguments& arguments) {
    return time_calls(device, repeats, calls, [&] { kernel.run(count, arguments); });
  };
  add("update by windows", time(update, {window("items", items)}));
  add("update by routing", time(update, {routed("items", items)}));
  add("random gather by routing",
      time(gather, {routed("items", items, Access::read), window("gathered", gathered)}));
  for (std::uint32_t size = 32; size <= device.info().limits.workgroup_invocations; size *= 2) {
    Kernel sized(device, add_one, {.workgroup_size = size});
    add(fmt::format("update in workgroups of {}", size), time(sized, {window("items", items)}));
  }
}

}  // namespace

std::vector<Figure> measure_particles(const DeviceOptions& options, unsigned repeats) {
  const Device device(options);
  const double copy = copy_bandwidth(device, repeats);
  const Box room{{0, 0, 0}, {10, 10, 10}};
  Scene scene;
  scene.domain.max = room.max;
  scene.particles.push_back({fitted(device, 1'000'000'000, 32), room});
  scene.particles[0].motion = {.spread = 2, .drag = 0.5, .wind = {1, 0, 0}};
  const auto count = static_cast<double>(scene.particles[0].count);
  std::vector<Figure> figures{{"particles", count, ""}, {"copy", copy / 1e9, "GB/s"}};
  std::vector<double> step_seconds;
  for (const auto& [precision, name, bytes] :
       {std::tuple{Precision::f32, "f32", 32}, {Precision::compact, "compact", 16}}) {
    scene.simulation.precision = precision;
    World world(device, scene);
    const double seconds = step_seconds.emplace_back(
        time_calls(device, repeats, 1, [&] { world.advance_to(INFINITY, world.steps() + calls); }) / calls);
    figures.push_back({fmt::format("{} step", name), 1e3 * seconds, "ms"});
    figures.push_back(
        {fmt::format("{} bandwidth", name), 100 * 2 * bytes * count / seconds / copy, "% of the copy's"});
  }
  figures.push_back({"compact over f32", step_seconds[0] / step_seconds[1], "times as fast"});
  return figures;
}

std::vector<Figure> measure_toolkit(const DeviceOptions& options, unsigned repeats) {
  std::vector<Figure> figures;
  add_primitives(Device(options), repeats, figures);
  add_kernels(options, repeats, figures);
  return figures;
}

}  // namespace myriad::app
