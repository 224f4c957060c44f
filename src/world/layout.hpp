#pragma once

#include "system/plan.hpp"

namespace myriad::world {

/// A scene fitted to a device, worked out on the host before anything is allocated.
struct Layout {
  /// Throws a SceneError for a bad scene, and an InputError for one that the device cannot hold. It puts its
  /// own device and scene into the setting.
  Layout(Device on, Scene description, system::Setting setting = {});
  Layout(const Layout&) = delete;
  Layout& operator=(const Layout&) = delete;
  ~Layout() = default;

  Device device;
  Scene scene;
  system::Plans plans;
  system::Room needed;
};

}  // namespace myriad::world
