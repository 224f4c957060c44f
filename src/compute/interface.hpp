#pragma once

// The WGSL through which a user's kernel reaches its arguments.

#include <span>
#include <string>

#include "compute/chunks.hpp"
#include "myriad/compute/kernel.hpp"

namespace myriad::compute {

/// An argument, with the buffers behind it.
struct Parameter {
  const Argument* argument;
  const Chunks* items = nullptr;
  const Chunks* list_state = nullptr;

  /// The storage bindings that its items take.
  std::uint64_t slots() const;
  /// Of the items' binding number `slot`, or of a value.
  std::string binding_name(std::uint64_t slot = 0) const;
  std::string state_binding_name() const;
};

/// Throws an InputError that says what to change if one dispatch cannot have these arguments.
std::vector<Parameter> check_arguments(const gpu::Context& context, const Arguments& arguments);

/// For "compute/kernel.wgsl".
std::string declare_interface(std::span<const Parameter> parameters, bool native_halves);

}  // namespace myriad::compute
