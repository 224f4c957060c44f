#include "device_arguments.hpp"

#include <iostream>

#include "units.hpp"

namespace myriad::app {

DeviceOptions to_options(const DeviceArguments& arguments) {
  DeviceOptions options{.adapter = arguments.adapter,
                        .default_limits = arguments.limits == "default",
                        .ranks = arguments.ranks};
  if (arguments.max_binding) options.max_binding_bytes = parse_size("--max-binding", *arguments.max_binding);
  if (arguments.gpu_memory) options.max_memory_bytes = parse_size("--gpu-memory", *arguments.gpu_memory);
  if (arguments.max_allocated)
    options.max_allocated_bytes = parse_size("--max-allocated", *arguments.max_allocated);
  return options;
}

Device open_device(const DeviceArguments& arguments) {
  Device device(to_options(arguments));
  if (device.info().kind == AdapterKind::cpu)
    std::cerr << "myriad: using the CPU driver " << device.info().name
              << ", which is far slower than a GPU\n";
  return device;
}

}  // namespace myriad::app
