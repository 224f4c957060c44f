#pragma once

#include <deque>
#include <functional>
#include <span>

#include "gpu/context.hpp"
#include "gpu/queue.hpp"
#include "gpu/table.hpp"
#include "particles/batch_store.hpp"
#include "particles/record.hpp"
#include "system/status.hpp"

namespace myriad::particles {

struct Tally {
  gpu::Atomic removed;
  gpu::Atomic faults;
  float fault_time = 0;       ///< s
  gpu::Vec3f fault_position;  ///< m

  void describe(gpu::RecordLayout& record) const {
    record.named("Tally").field("removed", removed).field("faults", faults);
    record.field("fault_time", fault_time).field("fault_position", fault_position);
  }
};

/// Records in one binding. Their serials are consecutive, unless they are the stragglers of earlier batches.
struct Batch {
  std::uint64_t first_serial;
  std::uint64_t capacity;
  BatchStore::Place place;
  gpu::Buffer tally;
  std::uint64_t filled = 0;
  std::uint64_t removed = 0;             ///< As of the last count
  std::vector<std::uint32_t> offsets{};  ///< Of stragglers, as in a Block
  gpu::Table offset_table{};

  /// How many slots are for earlier serials.
  std::uint32_t slot_of(std::uint64_t serial) const;
};

/// Living particles on the host, on their way into a batch.
struct Straggler {
  std::uint64_t serial;
  std::array<glm::uvec4, 2> record;
};

/// The particles of one source. Batches are added as particles are born, and freed once all theirs are gone
/// or the rest have been gathered into a batch of stragglers.
/// Ranks take the batches in turn, and each counts and reads only its own.
class Population {
 public:
  /// `shared` holds `grid`, `obstacles` and `arena`. Nothing is allocated for particles before the first
  /// step.
  Population(gpu::Context& context, const Model& model, const Source& source, const gpu::Bindings& shared,
             BatchStore& store, std::uint64_t batch_size);

  /// Queues the step that ends at `time` (s). One of no length at time 0 seeds.
  void step(double time, double seconds, std::uint64_t number);
  /// A geometry::StirrerRecord for the steps that follow, or none.
  void stir_with(const gpu::Buffer* stirrer);
  /// Waits for the GPU, and brings the counts up to date. Throws a SimulationError after a blow-up.
  void count();
  /// The same without waiting, as far as that goes.
  void request_status(system::StatusRequests& requests);

  /// Streams the records to the host in order. Reading all of them
  /// throws a GpuError if the living are not as many as the counts say.
  void read(const std::function<void(const Block&)>& receive, std::uint64_t from_serial = 0);
  /// In place of seeding: resume_at, then what was read in any order, then finish_restoring.
  void resume_at(double time);
  void restore(const Block& block);
  void finish_restoring();
  /// Whether restore() would keep any of a block that has no offsets, or would refuse it.
  bool needs_block(std::uint64_t first_serial, std::uint64_t bytes) const;

  const Source& source() const { return *source_; }
  std::uint64_t born() const { return born_; }
  std::uint64_t alive() const;
  const std::deque<Batch>& batches() const { return batches_; }
  /// What "particles/record.wgsl" needs besides the records.
  gpu::Bindings bindings_of(const Batch& batch) const;
  std::uint64_t peak_batches() const { return peak_batches_; }

  static std::uint64_t batch_size(std::uint64_t most_bytes, const Model& model, const Source& source,
                                  double duration, int ranks);
  /// The kernels that move and that bear. A mistake in the force is an InputError when they are compiled.
  static std::vector<gpu::Shader> shaders(const Model& model, const Source& source);
  static gpu::Shader drag_shader(const Model& model);

 private:
  bool holds(std::uint64_t serial) const;
  void add_batch(std::uint64_t first_serial);
  Batch new_batch(std::uint64_t first_serial, std::uint64_t capacity) const;
  void read_batch(const Batch& batch, std::uint64_t first_slot,
                  const std::function<void(const Block&)>& receive) const;
  /// Whether most slots are those of the dead.
  bool is_thinned_out() const;
  /// Moves the living of sparse batches into smaller ones.
  void gather_stragglers();
  void add_living(const Block& block, std::vector<Straggler>& stragglers) const;
  /// Appends batches that hold them.
  void pack(std::span<const Straggler> stragglers, std::deque<Batch>& batches);
  /// Of those that were restored.
  void place_stragglers();
  /// While restoring. A new one is full of the dead.
  Batch& batch_with(std::uint64_t serial);
  void write(Batch& batch, std::uint64_t slot, Quads quads);

  gpu::Context* context_;
  const Model* model_;
  const Source* source_;
  BatchStore* store_;
  std::uint64_t batch_size_;
  gpu::Buffer species_;
  gpu::Buffer job_;
  gpu::Table points_;
  gpu::Table speeds_;
  gpu::Table no_offsets_;
  std::vector<Straggler> restored_stragglers_;
  gpu::Bindings shared_;
  std::vector<const gpu::Kernel*> kernels_;
  const gpu::Kernel* drag_ = nullptr;  ///< While there is a stirrer
  std::deque<Batch> batches_;
  std::uint64_t born_ = 0;
  std::uint64_t expired_ = 0;
  std::uint64_t peak_batches_ = 0;
};

}  // namespace myriad::particles
