#include <fmt/format.h>

#include "myriad/error.hpp"
#include "scene/check_values.hpp"

namespace myriad::scene {
namespace {

void check_point(const std::string& key, const Vec3& point) {
  check_vector({}, key, point);
}

void check_field_of_view(double degrees) {
  check_range("view.field_of_view", degrees, 0.1, 150);
}

}  // namespace

void check_camera(const Camera& camera) {
  check_point("view.eye", camera.eye);
  check_point("view.target", camera.target);
  check_field_of_view(camera.field_of_view);
  if (camera.eye == camera.target) throw SceneError("view.eye", "must differ from view.target");
}

void check_style(const Style& style) {
  check_range("view.supersampling", style.supersampling, 1, 4);
  if (!style.range) return;
  const auto [low, high] = *style.range;
  for (const double end : {low, high}) check_range("view.range", end, -1e15, 1e15);
  if (!(high - low >= 1e-15))
    throw SceneError("view.range",
                     fmt::format("must rise from its first number, but is [{}, {}]", low, high));
}

void check_view(const Scene& scene) {
  const View& view = scene.view;
  if (view.eye) check_point("view.eye", *view.eye);
  if (view.target) check_point("view.target", *view.target);
  if (view.field_of_view) check_field_of_view(*view.field_of_view);
  if (view.eye && view.target) check_camera({*view.eye, *view.target});
  if (view.size)
    for (const std::uint32_t side : *view.size) check_range("view.size", side, 1, max_picture_side);
  check_style(view.style);
  if (view.style.colour == Colouring::pressure && !has_fluid(scene))
    throw SceneError("view.colour", "only the fluid has a pressure, and there is none");
  if (view.style.colour == Colouring::age && !has_plain_particles(scene))
    throw SceneError("view.colour", "only plain particles have an age, and there are none");
}

}  // namespace myriad::scene
