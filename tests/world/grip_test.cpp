#include <gtest/gtest.h>

#include "myriad/error.hpp"
#include "support/throws.hpp"
#include "support/worlds.hpp"

namespace myriad::test {
namespace {

TEST(Grip, LiftsAClothByItsCornerUntilItLetsGo) {
  Scene scene;
  scene.simulation.duration = 1;
  scene.domain.max = {1, 1, 1};
  scene.cloths = {{.name = "rag",
                   .shape = Sheet{{0.3, 0.3, 0.05}, {0.3, 0, 0}, {0, 0.3, 0}, 0.05},
                   .stretch_stiffness = 30}};
  World world(Device(), scene);
  const auto corner = [&] { return to_vector(world.read_surfaces().at(0).positions.at(0)); };
  Grip grip{.center = {0.3, 0.3, 0.05}, .radius = 0.15, .target = {0.3, 0.3, 0.2}};
  world.set_grip(grip);
  world.advance_to(0.1);
  grip.target = {0.4, 0.3, 0.6};
  world.set_grip(grip);
  world.advance_to(0.5);
  EXPECT_LT(glm::distance(corner(), to_vector(grip.target)), 0.1);
  EXPECT_LT(world.read_surfaces().at(0).positions.back()[2], 0.4);
  world.set_grip(std::nullopt);
  world.advance_to(0.8);
  EXPECT_LT(corner().z, 0.45);
  EXPECT_THAT([&] { world.set_grip(Grip{.radius = -1}); }, throws<InputError>("grip.radius"));
}

}  // namespace
}  // namespace myriad::test
