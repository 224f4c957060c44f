#pragma once

namespace myriad::app {

/// Tells the Vulkan loader about the lavapipe that came with this program: the bundle's, or else that of
/// the environment it was built in. The system's drivers stay visible. Call it before any thread starts.
void offer_cpu_driver();

}  // namespace myriad::app
