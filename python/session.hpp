#pragma once

#include <nanobind/nanobind.h>

#include <mutex>

#include "myriad/renderer.hpp"
#include "myriad/scene_file.hpp"

namespace myriad::python {

/// A world on a device of its own, which any of Python's threads may use.
class Session {
 public:
  Session(const SceneFile& file, const DeviceOptions& options);

  /// With the GIL released, and one thread at a time.
  template <class Work>
  auto use(const Work& work) {
    const nanobind::gil_scoped_release released;
    const std::scoped_lock lock(mutex_);
    return work(world_);
  }

  /// In slices, between which Python handles its signals.
  void advance_to(double time, std::uint64_t last_step);
  Image draw(const std::optional<RenderOptions>& size, const std::optional<Vec3>& eye,
             const std::optional<Vec3>& target);
  const AdapterInfo& adapter() const { return device_.info(); }

 private:
  std::mutex mutex_;
  Device device_;
  World world_;
  std::optional<Renderer> renderer_;
};

}  // namespace myriad::python
