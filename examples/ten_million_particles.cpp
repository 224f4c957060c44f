// Updates 240 MB of particles under WebGPU's default limits, where a binding holds 128 MiB.
#include <iostream>
#include <myriad/compute.hpp>

using namespace myriad::compute;

namespace {

struct Particle {
  Vec3f position;
  Vec3f velocity;
  void describe(RecordLayout& record) const {
    record.named("Particle").field("position", position).field("velocity", velocity);
  }
};

}  // namespace

int main() try {
  constexpr std::uint32_t count = 10'000'000;
  std::vector<Particle> start(count);
  for (std::uint32_t i = 0; i < count; ++i)
    start[i] = {{static_cast<float>(i), 0, 8}, {0, static_cast<float>(i % 1001), 1}};

  const myriad::Device device({.default_limits = true});
  DoubleBuffer<Particle> particles(device, count);
  particles.front().write(start);

  // Windows: each particle touches only itself.
  Kernel fall(device, {__FILE__, __LINE__, R"(
    fn each(item: Item) {
      let old = particles_load(item.index);
      let velocity = old.velocity + dt * vec3f(0.0, 0.0, -10.0);
      particles_store(item.index, Particle(old.position + dt * velocity, velocity));
    })"});
  fall.run(count, {window("particles", particles.front()), value("dt", 0.5F)});

  // Routing: each takes the velocity of one at the other end of the array.
  Kernel trade(device, {__FILE__, __LINE__, R"(
    fn each(item: Item) {
      let partner = before_load(before_size() - 1u - item.index);
      after_store(item.index, Particle(before_load(item.index).position, partner.velocity));
    })"});
  trade.run(count, {routed("before", particles.front(), Access::read), routed("after", particles.back())});
  particles.swap();

  const std::vector<Particle> end = particles.front().read().get();
  for (std::uint32_t i = 0; i < count; ++i) {
    const auto& [position, velocity] = end[i];
    if (position.x != start[i].position.x || position.y != start[i].velocity.y / 2 || position.z != 6 ||
        velocity.x != 0 || velocity.y != start[count - 1 - i].velocity.y || velocity.z != -4) {
      throw std::runtime_error("particle " + std::to_string(i) + " is wrong");
    }
  }
  std::cout << "All " << count << " particles are right, in windows of " << particles.front().window_size()
            << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
