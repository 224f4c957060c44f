#pragma once

#include <algorithm>

#include "compute/chunks.hpp"
#include "compute/engine_records.hpp"

namespace myriad::compute {

/// Dispatches, with the constants and scratch that they need. It may be run any number of times.
class Plan {
 public:
  explicit Plan(gpu::Context& context) : context_(&context) {}

  gpu::Context& context() const { return *context_; }

  void add(gpu::Dispatch dispatch) { dispatches_.push_back(std::move(dispatch)); }
  void add(const gpu::Shader& shader, std::uint64_t workgroups, const gpu::Bindings& bindings) {
    add(context_->kernel(shader).over(workgroups * shader.workgroup_size, bindings));
  }

  template <class Record>
  gpu::Binding constants(const Record& record) {
    return *buffers_.emplace_back(context_->constants(std::as_bytes(std::span(&record, 1))));
  }
  const Chunks& scratch(const Type& type, std::uint64_t size) {
    return *arrays_.emplace_back(std::make_unique<Chunks>(*context_, type, size));
  }

  void run() const { context_->queue().run(dispatches_); }

 private:
  gpu::Context* context_;
  std::vector<std::shared_ptr<const gpu::Buffer>> buffers_;
  std::vector<std::unique_ptr<Chunks>> arrays_;
  std::vector<gpu::Dispatch> dispatches_;
};

/// The lanes of most primitives' workgroups.
inline constexpr std::uint32_t lanes = 256;

/// For a kernel that strides over `items`: enough to fill a GPU.
inline std::uint64_t striding_workgroups(std::uint64_t items) {
  return std::clamp<std::uint64_t>(items / (std::uint64_t{8} * lanes), 1, 2048);
}

}  // namespace myriad::compute
