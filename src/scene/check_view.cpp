#include <fmt/format.h>

#include "myriad/error.hpp"
#include "scene/check_values.hpp"
#include "scene/key_table.hpp"

namespace myriad::scene {

void check_camera(const Camera& camera) {
  check_keys({}, "view", table_of(View{camera.eye, camera.target, camera.field_of_view}));
  if (camera.eye == camera.target) throw SceneError("view.eye", "must differ from view.target");
}

void check_style(const Style& style) {
  check_keys({}, "view", table_of(View{.style = style}));
  if (!style.range) return;
  const auto [low, high] = *style.range;
  if (!(high - low >= 1e-15))
    throw SceneError("view.range",
                     fmt::format("must rise from its first number, but is [{}, {}]", low, high));
}

void check_view(const Scene& scene) {
  const View& view = scene.view;
  if (view.eye && view.target) check_camera({*view.eye, *view.target});
  check_style(view.style);
  if (view.style.colour == Colouring::pressure && !has_fluid(scene))
    throw SceneError("view.colour", "only the fluid has a pressure, and there is none");
  if (view.style.colour == Colouring::age && !has_plain_particles(scene))
    throw SceneError("view.colour", "only plain particles have an age, and there are none");
}

}  // namespace myriad::scene
