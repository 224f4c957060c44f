#pragma once

// How the program calls the viewer, which is a module of its own.

#include <functional>

#include "myriad/device.hpp"
#include "myriad/export.hpp"
#include "myriad/scene.hpp"

namespace myriad::viewer {

struct Request {
  std::string title;
  Scene scene;
  bool paused = false;
  std::function<Device()> open_device;
};

}  // namespace myriad::viewer

/// Returns when the window is closed. Throws an InputError if there is no display.
extern "C" MYRIAD_EXPORT void myriad_view(const myriad::viewer::Request& request);
