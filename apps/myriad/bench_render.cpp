#include "bench_render.hpp"

#include "myriad/png.hpp"
#include "stopwatch.hpp"

namespace myriad::app {
namespace {

// The dam's water then covers the whole picture, and nearly all of it is in sight.
Camera close_by(Camera camera) {
  camera.target = {0.2, 0.33, 0.14};
  camera.eye = {-0.8, 0.33, 0.6};
  camera.field_of_view = 20;
  return camera;
}

}  // namespace

std::vector<Figure> measure_render(const DeviceOptions& options, const Scene& scene, unsigned repeats,
                                   const std::filesystem::path& stem) {
  const Device device(options);
  World world(device, scene);
  world.advance_to(scene.simulation.duration);
  const auto [width, height] = picture_size(scene, {1920, 1080});
  Renderer renderer(world, {width, height});
  std::vector<Figure> figures{{"particles", static_cast<double>(world.statistics().particles), ""},
                              {"width", static_cast<double>(width), ""},
                              {"height", static_cast<double>(height), ""}};
  std::vector<StageTime> stages;
  for (const bool surface : {true, false}) {
    for (const bool is_close : {false, true}) {
      Style style = scene.view.style;
      style.surface = surface;
      renderer.set_style(style);
      renderer.set_camera(is_close ? close_by(renderer.scene_camera()) : renderer.scene_camera());
      const std::string way = std::string(surface ? "surface" : "spheres") + (is_close ? "-close" : "");
      figures.push_back({way, 1e3 * time_calls(device, repeats, 1, [&] { renderer.draw_on_gpu(); }), "ms"});
      if (stages.empty()) stages = renderer.profile();
      if (!stem.empty()) write_png(stem.string() + '-' + way + ".png", renderer.draw());
    }
  }
  for (const StageTime& stage : stages) figures.push_back({"stage " + stage.name, 1e3 * stage.seconds, "ms"});
  return figures;
}

}  // namespace myriad::app
