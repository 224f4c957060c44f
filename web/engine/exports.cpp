// The functions that the page calls; page/myriad.d.ts gives their types. Each may be suspended while it waits
// for the GPU, and no other may be called until it has returned.
#include <emscripten/bind.h>

#include "engine/playback.hpp"
#include "engine/report.hpp"
#include "myriad/scene_file.hpp"
#include "webgpu/values.hpp"

namespace myriad::web {
namespace {

struct Engine {
  std::optional<Device> device;
  DeviceOptions options;
  std::unique_ptr<Playback> playback;
};

Engine& engine() {
  static Engine only;
  return only;
}

std::optional<std::uint64_t> cap_from(const val& bytes) {
  if (bytes.isNull()) return std::nullopt;
  return static_cast<std::uint64_t>(bytes.as<double>());
}

// The last device is kept if it suits, and with it the shaders that it has compiled.
const Device& device_for(const val& request) {
  const DeviceOptions wanted{.default_limits = request["defaultLimits"].as<bool>(),
                             .max_binding_bytes = cap_from(request["maxBindingBytes"]),
                             .max_memory_bytes = cap_from(request["maxMemoryBytes"])};
  auto& [device, options, playback] = engine();
  if (device && wanted.default_limits == options.default_limits &&
      wanted.max_binding_bytes == options.max_binding_bytes &&
      wanted.max_memory_bytes == options.max_memory_bytes)
    return *device;
  device.reset();
  options = wanted;
  return device.emplace(wanted);
}

RenderOptions size_from(const val& request) {
  return {request["width"].as<std::uint32_t>(), request["height"].as<std::uint32_t>()};
}

val stop(const val& /*request*/) {
  engine().playback.reset();
  engine().device.reset();
  return {};
}

val start(const val& request) {
  engine().playback.reset();
  const SceneFile file = parse_scene(request["text"].as<std::string>(), request["name"].as<std::string>(),
                                     emscripten::vecFromJSArray<std::string>(request["overrides"]));
  const Device& device = device_for(request);
  try {
    engine().playback = std::make_unique<Playback>(device, file.scene, request["canvas"], size_from(request));
  } catch (const SceneError& error) {
    throw InputError(file.locate(error));
  }
  const Style& style = file.scene.view.style;
  return record({{"adapter", describe_adapter(device.info())},
                 {"style", record({{"colour", static_cast<int>(style.colour)},
                                   {"surface", style.surface},
                                   {"chunks", style.chunks}})},
                 {"loss", engine().playback->canvas().loss()}});
}

val draw(const val& request) {
  Playback& playback = *engine().playback;
  if (const val turn = request["orbit"]; !turn.isNull())
    playback.orbit(turn["right"].as<double>(), turn["up"].as<double>(), turn["scale"].as<double>());
  const val style = request["style"];
  playback.restyle(static_cast<Colouring>(style["colour"].as<int>()), style["surface"].as<bool>(),
                   style["chunks"].as<bool>());
  playback.draw(size_from(request));
  return {};
}

val advance(const val& request) {
  Playback& playback = *engine().playback;
  const val stroke = request["stroke"];
  if (stroke.isNull() || stroke["isNew"].as<bool>()) playback.stop_stirring();
  if (!stroke.isNull())
    for (const val& point : {stroke["from"], stroke["to"]})
      playback.stir(point["x"].as<double>(), point["y"].as<double>());
  playback.advance(request["steps"].as<std::uint32_t>());
  return record(
      {{"time", playback.world().time()}, {"steps", playback.world().steps()}, {"ended", playback.ended()}});
}

val state(const val& /*request*/) {
  const auto& device = engine().device;
  return device ? describe_state(*device, engine().playback->world()) : val();
}

// JavaScript cannot read a C++ exception, so it is handed over as a value.
template <val (*Call)(const val&)>
val guarded(val request) {  // NOLINT(performance-unnecessary-value-param): it must outlive a suspension
  try {
    return record({{"value", Call(request)}});
  } catch (const GpuError& error) {
    return record({{"error", error.what()}, {"isGpuError", true}});
  } catch (const std::bad_alloc&) {
    return record({{"error", "the page has run out of its 2 GiB of memory"}});
  } catch (const std::exception& error) {
    return record({{"error", error.what()}});
  }
}

}  // namespace

EMSCRIPTEN_BINDINGS(myriad) {
  emscripten::function("start", guarded<start>, emscripten::async());
  emscripten::function("stop", guarded<stop>, emscripten::async());
  emscripten::function("advance", guarded<advance>, emscripten::async());
  emscripten::function("draw", guarded<draw>, emscripten::async());
  emscripten::function("state", guarded<state>, emscripten::async());
}

}  // namespace myriad::web
