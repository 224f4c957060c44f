#pragma once

#include <optional>
#include <vector>

#include "gpu/context.hpp"
#include "gpu/transfer_queue.hpp"

namespace myriad::particles {

/// Keeps batches of records: on the GPU up to a limit, and beyond it on the host, from where each takes its
/// turn in one slot on the GPU.
class BatchStore {
 public:
  /// Bytes. Without a limit, everything stays on the GPU.
  BatchStore(gpu::Context& context, std::optional<std::uint64_t> gpu_limit);

  /// One of the two holds the records.
  struct Place {
    gpu::Buffer on_gpu;
    std::vector<std::byte> on_host;
    gpu::MemoryLedger::Charge charge{nullptr, {0}};
  };
  Place allocate(std::uint64_t bytes);
  /// The most bytes that a batch should have.
  static std::uint64_t batch_limit(const gpu::Context& context, std::optional<std::uint64_t> gpu_limit);

  /// Where the first `bytes` are for the work that is queued next.
  const gpu::Buffer& fetch(const Place& place, std::uint64_t bytes);
  /// After that work has changed them.
  void put_back(Place& place, std::uint64_t bytes);
  /// Before the host's records are read, fetched again or freed.
  void flush() { transfers_.flush(); }

  std::uint64_t bytes_moved() const { return transfers_.bytes_moved(); }

 private:
  gpu::Context* context_;
  std::uint64_t slot_bytes_;
  gpu::MemoryLedger on_gpu_;
  gpu::MemoryLedger on_host_;
  gpu::Buffer slot_;
  gpu::TransferQueue transfers_;
};

}  // namespace myriad::particles
