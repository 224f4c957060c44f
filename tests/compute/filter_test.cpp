#include <cmath>

#include "compute/support.hpp"

namespace myriad::compute {
namespace {

MYRIAD_ON_BOTH_PATHS(Blur);
MYRIAD_ON_BOTH_PATHS(Noise);

std::vector<double> blurred(std::vector<double> grid, const Extent& extent, double sigma) {
  const auto radius = static_cast<std::int64_t>(std::ceil(3 * sigma));
  std::int64_t stride = 1;
  for (const std::uint64_t side : {extent.x, extent.y, extent.z}) {
    const auto length = static_cast<std::int64_t>(side);
    const std::vector<double> source = grid;
    for (std::int64_t index = 0; index < std::ssize(grid); ++index) {
      const std::int64_t along = index / stride % length;
      double sum = 0;
      double weights = 0;
      for (std::int64_t tap = -radius; tap <= radius; ++tap) {
        const double weight = std::exp(-0.5 * std::pow(static_cast<double>(tap) / sigma, 2));
        sum +=
            weight * source[index + (std::clamp<std::int64_t>(along + tap, 0, length - 1) - along) * stride];
        weights += weight;
      }
      grid[index] = sum / weights;
    }
    stride *= length;
  }
  return grid;
}

TEST_P(Blur, MatchesADirectConvolution) {
  std::vector<Extent> extents{{0, 5},     {1, 1},     {255, 33},     {257, 31},   {128, 128},
                              {300, 301}, {1, 1, 70}, {150, 130, 3}, {41, 43, 47}};
  for (const std::uint32_t size : sizes()) extents.emplace_back(size);
  for (const Extent& extent : extents) {
    const float sigma = below(5) == 0 ? max_blur_sigma : between(0.3F, 4);
    const auto items = many(extent.items(), [&] { return between(-1, 1); });
    Array grid(device, items);
    blur(grid, extent, sigma);
    const std::vector<float> found = grid.read().get();
    const std::vector<double> wanted = blurred({items.begin(), items.end()}, extent, sigma);
    for (std::size_t index = 0; index < found.size(); ++index)
      ASSERT_NEAR(found[index], wanted[index], 1e-5)
          << index << " of " << extent.x << ' ' << extent.y << ' ' << extent.z;
  }
}

TEST_P(Blur, KeepsTheChannelsOfAnImageApart) {
  const Extent extent(150, 70);
  const auto red = many(extent.items(), [&] { return between(0, 1); });
  std::vector<Vec4f> pixels;
  pixels.reserve(red.size());
  for (const float level : red) pixels.push_back({level, 0, -level, 1});
  Array image(device, pixels);
  blur(image, extent, 2);
  pixels = image.read().get();
  const std::vector<double> wanted = blurred({red.begin(), red.end()}, extent, 2);
  for (std::size_t index = 0; index < pixels.size(); ++index) {
    const auto& [r, g, b, a] = pixels[index];
    ASSERT_LT(std::abs(r - wanted[index]) + std::abs(g) + std::abs(b + r) + std::abs(a - 1), 1e-5) << index;
  }
  EXPECT_THAT([&] { blur(image, extent, 17); }, throws<InputError>("sigma", "16"));
  EXPECT_THAT([&] { blur(image, {150, 71}, 1); }, throws<InputError>("150 by 71", "10500"));
}

std::uint32_t stirred(std::uint32_t key) {
  key = (key ^ (key >> 16U)) * 0x7FEB352DU;
  key = (key ^ (key >> 15U)) * 0x846CA68BU;
  return key ^ (key >> 16U);
}

double gradient_noise(const std::array<double, 3>& point, std::uint32_t seed) {
  constexpr std::array<std::uint32_t, 3> multipliers{0x8DA6B343U, 0xD8163841U, 0xCB1AB31FU};
  double sum = 0;
  for (std::uint32_t corner = 0; corner < 8; ++corner) {
    std::array<double, 3> offset{};
    std::uint32_t key = stirred(seed);
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const std::uint32_t site = static_cast<std::uint32_t>(point[axis]) + (corner >> axis) % 2;
      key += site * multipliers[axis];
      offset[axis] = point[axis] - site;
    }
    double value = 0;
    double weight = 1;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const double t = 1 - std::abs(offset[axis]);
      value += offset[axis] * ((stirred(key) >> (10 * axis)) % 1024 / 511.5 - 1);
      weight *= 6 * std::pow(t, 5) - 15 * std::pow(t, 4) + 10 * std::pow(t, 3);
    }
    sum += weight * value;
  }
  return sum;
}

TEST_P(Noise, MatchesItsDefinition) {
  std::vector<Extent> extents{{0, 0, 0}, {1, 1, 1}, {129, 127}, {300, 301}, {41, 43, 47}};
  for (const std::uint32_t size : sizes()) extents.emplace_back(size, 1);
  for (const Extent& extent : extents) {
    const std::uint32_t seed = below(1000);
    Array<float> grid(device, extent.items());
    fill_noise(grid, extent, 8, seed);
    const std::vector<float> found = grid.read().get();
    const auto at = [](std::uint64_t coordinate) { return (static_cast<double>(coordinate) + 0.5) / 8; };
    const bool solid = extent.dimensions == 3;
    for (std::size_t index = 0; index < found.size(); ++index) {
      const std::array point{at(index % extent.x), at(index / extent.x % extent.y),
                             solid ? at(index / extent.x / extent.y) : 0};
      ASSERT_NEAR(found[index], gradient_noise(point, seed) / (solid ? 1.5 : 1), 1e-5) << index;
      ASSERT_LE(std::abs(found[index]), 1);
    }
  }
}

TEST_P(Noise, HasACurlOfUnitSpeedAndNoDivergence) {
  Kernel kernel(device, {__FILE__, __LINE__, R"(
    #include "myriad/noise.wgsl"
    fn each(item: Item) {
      let point = 60.0 * random_in_cube(item.index) - 30.0;
      var divergence = vec2f();
      for (var axis = 0; axis < 3; axis++) {
        let step = vec3f(vec3i(axis) == vec3i(0, 1, 2)) / 256.0;
        divergence.x += 128.0 * (curl_noise_3d(point + step, 5u) - curl_noise_3d(point - step, 5u))[axis];
        divergence.y += 128.0 * vec3f(curl_noise_2d((point + step).xy, 5u) - curl_noise_2d((point - step).xy, 5u), 0.0)[axis];
      }
      samples_store(item.index, vec4f(divergence, length(curl_noise_3d(point, 5u)), length(curl_noise_2d(point.xy, 5u))));
    })"});
  Array<Vec4f> samples(device, 20'000);
  kernel.run(samples.size(), {window("samples", samples)});
  std::array<double, 2> squares{};
  for (const Vec4f& sample : samples.read().get()) {
    ASSERT_LT(std::abs(sample.x) + std::abs(sample.y), 0.05);  // Single derivatives are about 3.
    squares = {squares[0] + sample.z * sample.z, squares[1] + sample.w * sample.w};
  }
  for (const double sum : squares) EXPECT_NEAR(std::sqrt(sum / 20'000), 1, 0.02);
}

}  // namespace
}  // namespace myriad::compute
