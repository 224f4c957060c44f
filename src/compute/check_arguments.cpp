#include <fmt/format.h>
#include <algorithm>

#include "compute/interface.hpp"
#include "gpu/wgsl_words.hpp"
#include "myriad/error.hpp"

namespace myriad::compute {
namespace {

using Kind = Argument::Kind;

// Some adapters allow a million, but the shader grows with each.
constexpr std::uint64_t max_storage_slots = 64;
// WebGPU's defaults, less the uniform that describes the window.
constexpr std::size_t max_values = 11;
constexpr std::size_t max_value_bytes = std::size_t{64} << 10;

[[noreturn]] void fail(const Argument& argument, std::string_view cause) {
  throw InputError(fmt::format("argument \"{}\" {}", argument.name, cause));
}

void check_alone(const gpu::Context& context, const Argument& argument) {
  if (!gpu::is_identifier(argument.name)) fail(argument, "needs a name of letters, digits and underscores");
  if (argument.bytes.size() > max_value_bytes) fail(argument, "is larger than 64 KiB; pass it as an array");
  if (argument.array == nullptr) return;
  if (&argument.array->chunks().context() != &context) fail(argument, "is on another device");
  if (argument.access == Access::atomic && argument.type->name != "u32" && argument.type->name != "i32")
    fail(argument, "cannot be atomic: WebGPU has atomics only for uint32_t and int32_t");
  if (argument.kind != Kind::window && argument.array->size() >> 32U != 0)
    fail(argument, "has 2^32 items or more, too many to route; pass it with window()");
}

void check_pair(const Parameter& earlier, const Parameter& later) {
  const Argument& one = *earlier.argument;
  const Argument& other = *later.argument;
  if (one.name == other.name) fail(other, "is given twice");
  const bool written = one.access != Access::read || other.access != Access::read;
  if (later.items != nullptr && earlier.items == later.items && written) {
    fail(other, fmt::format("is the same array as \"{}\", and one of them is written; use a DoubleBuffer, or "
                            "Access::read for both",
                            one.name));
  }
  if (later.list_state != nullptr &&
      (earlier.list_state == later.list_state || earlier.items == later.list_state))
    fail(other, fmt::format("is the same list as \"{}\"; use two lists", one.name));
}

void check_slots(const gpu::Context& context, std::span<const Parameter> parameters) {
  const std::uint64_t limit =
      std::min<std::uint64_t>(context.info().limits.storage_buffers_per_stage, max_storage_slots);
  std::uint64_t total = 0;
  std::string shares;
  for (const Parameter& parameter : parameters) {
    const std::uint64_t slots = parameter.slots() + (parameter.list_state != nullptr ? 1 : 0);
    total += slots;
    if (slots > 0)
      shares += fmt::format("{}\"{}\" {}", shares.empty() ? "" : ", ", parameter.argument->name, slots);
  }
  if (total <= limit) return;
  throw InputError(fmt::format(
      "the arguments need {} storage bindings ({}), and a kernel may have {}. An array that is passed with "
      "window() takes one at any length, and compact() fills a list of any length. Otherwise narrow the "
      "record, split the kernel, or open the device with larger limits",
      total, shares, limit));
}

}  // namespace

std::vector<Parameter> check_arguments(const gpu::Context& context, const Arguments& arguments) {
  std::vector<Parameter> parameters;
  for (const Argument& argument : arguments) {
    check_alone(context, argument);
    const Parameter parameter{&argument, argument.array != nullptr ? &argument.array->chunks() : nullptr,
                              argument.list != nullptr ? &argument.list->state().chunks() : nullptr};
    for (const Parameter& earlier : parameters) check_pair(earlier, parameter);
    parameters.push_back(parameter);
  }
  if (std::cmp_greater(std::ranges::count(arguments, Kind::value, &Argument::kind), max_values))
    throw InputError(fmt::format("a kernel may have {} values; gather them in a record", max_values));
  check_slots(context, parameters);
  return parameters;
}

}  // namespace myriad::compute
