#pragma once
// On a lost device, wgpu-native panics in a submit, a poll or a release, which aborts the process. It does so
// in its outermost function, when it holds no lock any more, so the caller can go on.

#include <functional>

namespace myriad::gpu {

/// Makes a call to wgpu, and returns false if it panicked.
bool completes(const std::function<void()>& call);

/// Releases one of wgpu's objects.
void release_by(const std::function<void()>& call);

}  // namespace myriad::gpu
