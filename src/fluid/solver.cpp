#include "fluid/solver.hpp"

#include "gpu/queue.hpp"

namespace myriad::fluid {
namespace {

gpu::Shader clock_shader() {
  gpu::Shader shader = fluid_shader("clock", {});
  shader.workgroup_size = 1;
  return shader;
}

}  // namespace

std::vector<gpu::Shader> Solver::shaders(const geometry::Variant& variant) {
  return {fluid_shader("density", variant), fluid_shader("force", variant), fluid_shader("drift", variant),
          clock_shader()};
}

std::uint64_t Solver::bytes_needed(const space::Plan& plan, const geometry::Grid& grid) {
  std::uint64_t records = plan.largest_capacity();
  for (const space::PlannedChunk& chunk : plan.chunks) records += 2 * chunk.capacity;
  return records * space::record_bytes + space::Neighbourhoods::bytes_needed(plan, grid);
}

Solver::Solver(gpu::Context& context, const Model& model, const ModelBuffers& constants,
               const space::Partition& partition)
    : context_(&context),
      partition_(&partition),
      neighbourhoods_(context, partition),
      clock_(context, "clock", sizeof(Clock)),
      shared_(constants.bindings() + gpu::Bindings{{"clock", clock_}, {"gate", partition.gate()}}),
      density_(&context.kernel(fluid_shader("density", model.variant))),
      force_(&context.kernel(fluid_shader("force", model.variant))),
      drift_(&context.kernel(fluid_shader("drift", model.variant))),
      tick_(context.kernel(clock_shader()).over(1, shared_)) {
  prepare_chunks();
}

void Solver::forget_chunks() {
  work_.clear();
  neighbourhoods_.forget();
}

void Solver::prepare_chunks() {
  neighbourhoods_.prepare();
  compressed_.reserve(*context_, "new densities",
                      partition_->plan().largest_capacity() * space::record_bytes);
  for (std::size_t chunk = 0; chunk < partition_->chunks().size(); ++chunk) {
    const gpu::Bindings bindings =
        neighbourhoods_.bindings(chunk) + shared_ + gpu::Bindings{{"compressed", compressed_}};
    const std::uint64_t slots = partition_->chunks()[chunk].particles.capacity();
    work_.push_back(
        {density_->over(slots, bindings), force_->over(slots, bindings), drift_->over(slots, bindings)});
  }
}

void Solver::turn() const {
  gpu::Queue& queue = context_->queue();
  queue.stage("move");
  queue.run(tick_);
  for (const ChunkWork& work : work_) queue.run(work.drift);
}

void Solver::solve() const {
  gpu::Queue& queue = context_->queue();
  neighbourhoods_.exchange();
  for (std::size_t chunk = 0; chunk < work_.size(); ++chunk) {
    neighbourhoods_.sort(chunk);
    neighbourhoods_.vacate(chunk);
    queue.stage("density");
    queue.run(work_[chunk].density);
    queue.stage("force");
    queue.run(work_[chunk].force);
  }
}

}  // namespace myriad::fluid
