#pragma once

#include <gmock/gmock.h>

#include "myriad/error.hpp"
#include "support/throws.hpp"
#include "support/worlds.hpp"

namespace myriad::test {

/// A walled cube of 4 m with 2,000 particles in a ball at its middle, in each precision.
class InBothPrecisions : public testing::TestWithParam<Precision> {
 protected:
  ParticleVolume& cloud() { return scene.particles.front(); }
  ParticleMotion& motion() { return cloud().motion; }

  /// In order of id.
  static std::vector<PlainParticle> plain_of(const World& world) {
    std::vector<PlainParticle> all;
    world.read_particles([&](auto block) { all.insert(all.end(), block.begin(), block.end()); });
    std::ranges::sort(all, {}, &PlainParticle::id);
    return all;
  }

  /// Calls `check` with each particle at the start and at `time`.
  template <class Check>
  void follow(double time, Check check) {
    World world(device, scene);
    const auto before = plain_of(world);
    world.advance_to(time);
    const auto after = plain_of(world);
    ASSERT_EQ(before.size(), cloud().count);
    ASSERT_EQ(after.size(), before.size());
    for (std::size_t index = 0; index < after.size() && !HasFailure(); ++index)
      check(before[index], after[index]);
  }

  Scene scene{.simulation = {.duration = 1, .precision = GetParam()},
              .domain = {.max = {4, 4, 4}},
              .particles = {{2000, Sphere{{2, 2, 2}, 0.25}}}};
  Device device;
};

}  // namespace myriad::test

#define MYRIAD_IN_BOTH_PRECISIONS(Suite)                                           \
  using Suite = InBothPrecisions; /* NOLINT(bugprone-macro-parentheses): a name */ \
  INSTANTIATE_TEST_SUITE_P(                                                        \
      , Suite, testing::Values(Precision::f32, Precision::compact),                \
      [](const auto& stored) { return stored.param == Precision::f32 ? "f32" : "compact"; })
