#pragma once

#include <optional>

#include "particles/model.hpp"
#include "solids/model.hpp"
#include "world/water_layout.hpp"

namespace myriad::world {

/// A scene fitted to a device, worked out on the host before anything is allocated.
struct Layout {
  /// Throws a SceneError for a bad scene, and an InputError for one that the device cannot hold.
  Layout(gpu::Context& context, Scene description, const WaterLayout::SeedSource& seed_source = {});
  Layout(const Layout&) = delete;
  Layout& operator=(const Layout&) = delete;
  ~Layout() = default;

  Scene scene;
  std::optional<solids::Model> solids;
  std::optional<particles::Model> plain;
  std::optional<WaterLayout> water;
  std::optional<std::uint64_t>
      plain_gpu_bytes;  ///< If the plain particles must page: the most that they take
  Room needed;
};

}  // namespace myriad::world
