#pragma once

#include <optional>
#include <string>

#include "myriad/device.hpp"

namespace myriad::app {

/// The options of every command that opens a device, as they were typed.
struct DeviceArguments {
  std::string adapter;
  std::string limits = "adapter";
  std::optional<std::string> max_binding;
  std::optional<std::string> gpu_memory;
  std::optional<std::string> max_allocated;
  std::shared_ptr<Ranks> ranks;  ///< If a launcher started several processes
};

DeviceOptions to_options(const DeviceArguments& arguments);

/// Gives notice on stderr if the adapter is a CPU driver.
Device open_device(const DeviceArguments& arguments);

}  // namespace myriad::app
