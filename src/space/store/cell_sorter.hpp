#pragma once

#include "geometry/obstacles.hpp"
#include "space/store/cell_table.hpp"
#include "space/store/records.hpp"

namespace myriad::space {

/// Sorts a chunk's particles and ghosts by cell, into scratch buffers that all chunks share, and empties the
/// chunk for its solver to append those that lie in its own cells. Migration is thus no separate act: a
/// particle that crossed a face comes in as a ghost, and stays.
class CellSorter {
 public:
  /// Within a cell, particles are ordered by id, or else by their state.
  CellSorter(gpu::Context& context, bool by_id);

  /// Whatever was bound to the scratch buffers must be gone before they grow.
  void reserve(std::uint64_t slots, std::uint64_t entries);
  /// `sorted_positions`, `sorted_payloads` and what "space/store/neighbours.wgsl" binds.
  gpu::Bindings bindings() const;
  /// A word for each slot, which is free between sorts.
  const gpu::Buffer& spare_words() const { return members_; }

  struct Sort {
    gpu::Dispatch count;
    gpu::Dispatch scatter;
    gpu::Dispatch arrange;
    gpu::Dispatch vacate;
  };
  /// For a list, its `chunk`, the `guard`, and the `source_header` of its outbox.
  Sort prepare(const gpu::Bindings& chunk) const;
  void sort(const Sort& sort, std::uint64_t slots, std::uint64_t entries);

  static constexpr std::uint64_t bytes_per_slot = 2 * (record_bytes + sizeof(std::uint32_t));
  static std::vector<gpu::Shader> shaders(bool by_id);

 private:
  gpu::Context* context_;
  std::vector<const gpu::Kernel*> kernels_;
  gpu::Buffer sorted_positions_;
  gpu::Buffer sorted_payloads_;
  gpu::Buffer coarse_codes_;
  gpu::Buffer members_;
  CellTable table_;
};

/// Empties a chunk's list and its outbox, once it is sorted.
gpu::Shader vacate_shader();

/// Counts the pairs within a cell's width in sorted chunks, from both ends.
class PairCounter {
 public:
  PairCounter(gpu::Context& context, const geometry::Variant& variant);

  /// The bindings are the sorter's, the chunk's and `grid`.
  void add(const gpu::Bindings& bindings, std::uint64_t slots);
  std::uint64_t total() const;

  static gpu::Shader shader(const geometry::Variant& variant);

 private:
  gpu::Context* context_;
  const gpu::Kernel* kernel_;
  gpu::Buffer sums_;
};

}  // namespace myriad::space
