#pragma once

#include "compute/scan.hpp"

namespace myriad::space {

/// The middle of a counting sort. A kernel counts particles into `entry_counts`, scan() leaves where each
/// entry's particles begin in `entry_starts`, and a second kernel counts back down to zero.
class CellTable {
 public:
  explicit CellTable(gpu::Context& context) : context_(&context) {}

  /// Whatever was bound to the table must be gone before it grows.
  void reserve(std::uint64_t entries);
  gpu::Bindings bindings() const { return {{"entry_counts", counts_}, {"entry_starts", starts_}}; }
  /// The entry after the last gets the total.
  void scan(std::uint64_t entries);

  static constexpr std::uint64_t bytes_per_entry = 2 * sizeof(std::uint32_t);

 private:
  gpu::Context* context_;
  gpu::Buffer counts_;
  gpu::Buffer starts_;
  std::map<std::uint64_t, compute::Plan> scans_;  ///< By length
};

}  // namespace myriad::space
