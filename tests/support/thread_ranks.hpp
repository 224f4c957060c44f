#pragma once

#include <functional>

#include "myriad/device.hpp"

namespace myriad::test {

/// Does `work` on so many threads, each with the options of one rank. Passes on the first exception.
void on_ranks(int count, DeviceOptions options, const std::function<void(const DeviceOptions&)>& work);

}  // namespace myriad::test
