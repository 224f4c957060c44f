#pragma once

#include <functional>
#include <string>

#include "gpu/table.hpp"

namespace myriad::gpu {

/// Lets a user's kernel report a mistake, which a later read then throws. It is a table, so that it takes
/// none of the kernel's storage bindings.
class FaultLog {
 public:
  explicit FaultLog(Context& context) : context_(&context) {}

  /// The number that stands for a message. The item that the kernel reports goes between its two parts.
  std::uint32_t number_of(const std::string& before, const std::string& after);
  /// For one run of a kernel, which may store a number and an item in row 0.
  const Table& table();

  /// A function that waits for the work so far, and throws an InputError if that reported a fault. It is
  /// empty if none can have been.
  std::function<void()> check_later(const std::shared_ptr<Context>& context);

 private:
  Context* context_;
  Table table_;
  std::vector<std::pair<std::string, std::string>> messages_;
  std::uint64_t runs_ = 0;
  std::uint64_t sound_runs_ = 0;
};

}  // namespace myriad::gpu
