#pragma once

#include "gpu/adapter.hpp"

namespace myriad::gpu {

/// Keeps those of NVIDIA's adapters that `listed` names, in its order, and all the others. As in
/// CUDA_VISIBLE_DEVICES, it has indices in the order of the PCI bus or the starts of UUIDs.
std::vector<Adapter> visible_adapters(std::vector<Adapter> adapters, std::string_view listed);

/// The one whose index `wanted` is, or else the best whose name contains it. For a name, each further `turn`
/// takes the next of its twins.
Adapter choose_adapter(std::vector<Adapter> adapters, const std::string& wanted, std::size_t turn = 0);

}  // namespace myriad::gpu
