#include "session.hpp"

#include <chrono>

namespace myriad::python {
namespace {

World make_world(const Device& device, const SceneFile& file) try {
  return {device, file.scene};
} catch (const SceneError& error) {
  throw InputError(file.locate(error));
}

}  // namespace

Session::Session(const SceneFile& file, const DeviceOptions& options)
    : device_(options), world_(make_world(device_, file)) {}

void Session::advance_to(double time, std::uint64_t last_step) {
  constexpr std::chrono::milliseconds short_slice(50);
  for (std::uint64_t steps = 1;;) {
    const auto start = std::chrono::steady_clock::now();
    if (use([&](World& world) {
          return world.advance_to(time, std::min(last_step, world.steps() + steps)) ||
                 world.steps() >= last_step;
        }))
      return;
    if (PyErr_CheckSignals() != 0) throw nanobind::python_error();
    steps = std::chrono::steady_clock::now() - start < short_slice ? 2 * steps : (steps + 1) / 2;
  }
}

Image Session::draw(const std::optional<RenderOptions>& size, const std::optional<Vec3>& eye,
                    const std::optional<Vec3>& target) {
  return use([&](const World& world) {
    const RenderOptions chosen = size.value_or(picture_size(world.scene()));
    Renderer& renderer = renderer_ ? *renderer_ : renderer_.emplace(world, chosen);
    renderer.resize(chosen);
    Camera camera = renderer.scene_camera();
    camera.eye = eye.value_or(camera.eye);
    camera.target = target.value_or(camera.target);
    renderer.set_camera(camera);
    return renderer.draw();
  });
}

}  // namespace myriad::python
