#include "gpu/panic.hpp"

#include <thread>

#include "platform/signals.hpp"

namespace myriad::gpu {
namespace {

thread_local bool has_panicked = false;

}  // namespace

bool completes(const std::function<void()>& call) {
  if (platform::survives_abort(call)) return true;
  has_panicked = true;
  return false;
}

// To Rust, a thread that has left a panic so is panicking for good, and wgpu frees nothing on it.
void release_by(const std::function<void()>& call) {
  if (has_panicked) {
    std::thread(completes, call).join();
  } else {
    completes(call);
  }
}

}  // namespace myriad::gpu
