#include "bench_mesh.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <map>

#include "myriad/distance_field.hpp"

namespace myriad::app {

Mesh finely_meshed(const Box& box) {
  constexpr double squares = 50'000;
  const auto side = [&](std::size_t axis) { return box.max.at(axis % 3) - box.min.at(axis % 3); };
  const double pitch = std::sqrt(2 * (side(0) * side(1) + side(1) * side(2) + side(2) * side(0)) / squares);
  const auto cuts = [&](std::size_t axis) { return static_cast<int>(std::ceil(side(axis) / pitch)); };
  auto data = std::make_shared<MeshData>();
  std::map<Vec3, std::uint32_t> known;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    for (const int layer : {0, cuts(axis)}) {
      const auto vertex = [&](int u, int v) {
        Vec3 point = box.min;
        for (const auto& [along, site] : {std::pair(axis, layer), {axis + 1, u}, {axis + 2, v}})
          point.at(along % 3) += side(along) * site / cuts(along);
        const auto [found, is_new] = known.try_emplace(point, known.size());
        if (is_new) data->vertices.push_back(point);
        return found->second;
      };
      for (int u = 0; u < cuts(axis + 1); ++u) {
        for (int v = 0; v < cuts(axis + 2); ++v) {
          data->triangles.push_back({vertex(u, v), vertex(u + 1, v), vertex(u + 1, v + 1)});
          data->triangles.push_back({vertex(u, v), vertex(u + 1, v + 1), vertex(u, v + 1)});
        }
      }
    }
  }
  return {data};
}

std::vector<Figure> measure_field(const DeviceOptions& options) {
  constexpr std::uint64_t cells = 512;
  constexpr double radius = 0.25;
  const Device device(options);
  const Mesh cube = finely_meshed({{-radius, -radius, -radius}, {radius, radius, radius}});
  const auto start = std::chrono::steady_clock::now();
  const compute::Array<float> field =
      distance_field(device, cube, {{-0.5, -0.5, -0.5}, {0.5, 0.5, 0.5}}, {cells, cells, cells});
  device.finish();
  const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;

  const std::vector<float> distances = field.read().get();
  double worst = 0;
  for (std::uint64_t index = 0; index < distances.size(); ++index) {
    const auto beyond = [&](std::uint64_t cell) {
      return std::abs((static_cast<double>(cell % cells) + 0.5) / cells - 0.5) - radius;
    };
    const double x = beyond(index);
    const double y = beyond(index / cells);
    const double z = beyond(index / cells / cells);
    const double exact =
        std::hypot(std::max(x, 0.0), std::max(y, 0.0), std::max(z, 0.0)) + std::min(std::max({x, y, z}), 0.0);
    worst = std::max(worst, std::abs(distances[index] - exact));
  }
  return {{"triangles", static_cast<double>(cube.data->triangles.size()), ""},
          {"cells", static_cast<double>(field.size()), ""},
          {"tree and field, from nothing", took.count(), "s"},
          {"worst error", worst, "m"}};
}

}  // namespace myriad::app
