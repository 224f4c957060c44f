// Two phases in one dispatch. Each workgroup is a ring of beads: they move, and then each measures the gap
// to the next, which another lane has just written to storage.
#include <iostream>
#include <myriad/compute.hpp>

using namespace myriad::compute;

int main() try {
  constexpr std::uint32_t beads = 64;
  constexpr std::uint32_t count = 1000 * beads;
  const myriad::Device device({.default_limits = true});
  Array<std::int32_t> places(device, count);
  Array<std::int32_t> gaps(device, count);

  Kernel move_and_measure(device, {__FILE__, __LINE__, R"(
    fn each(item: Item) {
      places_store(item.index, places_load(item.index) + i32(item.lane * item.lane));
      storageBarrier(); // This workgroup's stores are now seen by its own lanes, and by no others.
      let next = item.index - item.lane + (item.lane + 1u) % WORKGROUP_SIZE;
      gaps_store(item.index, places_load(next) - places_load(item.index));
    })"},
                          {.workgroup_size = beads, .whole_workgroups = true});
  move_and_measure.run(count, {window("places", places), window("gaps", gaps)});

  std::int32_t bead = 0;
  for (const std::int32_t gap : gaps.read().get()) {
    const std::int32_t next = (bead + 1) % std::int32_t{beads};
    if (gap != next * next - bead * bead) throw std::runtime_error("a gap was measured too early");
    bead = next;
  }
  std::cout << "All " << count << " gaps are right\n";
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
