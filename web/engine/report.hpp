#pragma once
// What the page shows, as the JavaScript objects that page/myriad.d.ts describes.

#include <emscripten/val.h>

#include "myriad/world.hpp"

namespace myriad::web {

emscripten::val describe_adapter(const AdapterInfo& adapter);
/// Waits for the probes.
emscripten::val describe_state(const Device& device, const World& world);

}  // namespace myriad::web
