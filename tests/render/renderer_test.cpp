#include "myriad/renderer.hpp"

#include <gtest/gtest.h>

#include "support/worlds.hpp"

namespace myriad::test {
namespace {

constexpr RenderOptions small{150, 100};

// Where the pixels of two pictures differ, as shares of the picture.
struct Difference {
  double area = 0;
  double mean_x = 0;
  double mean_y = 0;
};

Difference compare(const Image& one, const Image& other) {
  Difference sums;
  for (std::size_t y = 0; y < one.height; ++y) {
    for (std::size_t x = 0; x < one.width; ++x) {
      const std::size_t red = 4 * (y * one.width + x);
      if (one.rgba.at(red) == other.rgba.at(red)) continue;
      sums = {sums.area + 1, sums.mean_x + static_cast<double>(x), sums.mean_y + static_cast<double>(y)};
    }
  }
  return {sums.area / (one.width * one.height), sums.mean_x / sums.area / one.width,
          sums.mean_y / sums.area / one.height};
}

Image picture(const Scene& scene, const DeviceOptions& options = {}) {
  const World world(Device(options), scene);
  return Renderer(world, small).draw();
}

TEST(Renderer, ColoursTheWaterWhereItIsBySpeed) {
  Scene scene = tank({1.5, 0, 1}, {0.5, 0, 0.4}, 0.02);
  scene.fluid.volumes.push_back({Box{{1.4, 0, 0.9}, {1.5, 0, 1}}, {0, 0, -3}});
  const Image still = picture(scene);
  scene.fluid.volumes[0].velocity = {2, 0, 0};
  const Difference water = compare(still, picture(scene));
  EXPECT_NEAR(water.area, 0.1, 0.05);
  EXPECT_LT(water.mean_x, 0.3);
  EXPECT_GT(water.mean_y, 0.65);
}

TEST(Renderer, DrawsCollidersAndEveryChunk) {
  Scene scene = tank({1.5, 0.6, 1}, {0.5, 0.6, 0.4}, 0.025);
  const Image bare = picture(scene);
  EXPECT_LT(compare(bare, picture(scene, {.max_binding_bytes = min_binding_bytes})).area, 0.001);
  scene.colliders = {{Sphere{{1.2, 0.3, 0.3}, 0.2}}};
  const Difference sphere = compare(bare, picture(scene));
  EXPECT_GT(sphere.area, 0.01);
  EXPECT_GT(sphere.mean_x, 0.55);
}

}  // namespace
}  // namespace myriad::test
