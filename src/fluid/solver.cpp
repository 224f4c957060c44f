#include "fluid/solver.hpp"

#include <array>

#include "gpu/queue.hpp"

namespace myriad::fluid {
namespace {

struct Pass {
  const char* shader;
  const char* stage;
  std::uint32_t workgroup_size;

  gpu::Shader compiled_for(const geometry::Variant& variant) const {
    gpu::Shader result = fluid_shader(shader, variant);
    result.workgroup_size = workgroup_size;
    return result;
  }
};

// Walls have kernels of their own, since their many registers would slow every particle down.
constexpr std::array passes{Pass{"density_walls", "walls", 64}, Pass{"density", "density", 128},
                            Pass{"force_walls", "walls", 64}, Pass{"force", "force", 128}};

constexpr std::size_t density_pass = 1;

gpu::Shader clock_shader() {
  gpu::Shader shader = fluid_shader("clock", {});
  shader.workgroup_size = 1;
  return shader;
}

}  // namespace

std::vector<gpu::Shader> Solver::shaders(const geometry::Variant& variant) {
  std::vector<gpu::Shader> all{fluid_shader("drift", variant), clock_shader()};
  for (const Pass& pass : passes) all.push_back(pass.compiled_for(variant));
  return all;
}

std::uint64_t Solver::bytes_needed(const space::Plan& plan, const geometry::Grid& grid) {
  std::uint64_t records = plan.largest_capacity();
  for (const space::PlannedChunk& chunk : plan.chunks) records += 2 * chunk.capacity;
  return records * space::record_bytes + space::Neighbourhoods::bytes_needed(plan, grid);
}

Solver::Solver(gpu::Context& context, const Model& model, const ModelBuffers& constants, const Inflow& inflow,
               const space::Partition& partition)
    : context_(&context),
      inflow_(&inflow),
      partition_(&partition),
      neighbourhoods_(context, partition),
      clock_(context, "clock", sizeof(Clock)),
      shared_(constants.bindings() + gpu::Bindings{{"clock", clock_}, {"gate", partition.gate()}}),
      drift_(&context.kernel(fluid_shader("drift", model.variant))),
      tick_(context.kernel(clock_shader()).over(1, shared_)) {
  for (const Pass& pass : passes) passes_.push_back(&context.kernel(pass.compiled_for(model.variant)));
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
    gpu::Bindings bindings = neighbourhoods_.bindings(chunk) + shared_;
    bindings.emplace("compressed", compressed_);
    bindings.emplace("handovers", bindings.at("sorted_payloads"));  // Which the density pass is done with
    const std::uint64_t slots = partition_->chunks()[chunk].particles.capacity();
    ChunkWork& work = work_.emplace_back();
    for (const gpu::Kernel* pass : passes_) work.passes.push_back(pass->over(slots, bindings));
    work.drift = drift_->over(slots, bindings);
    work.inlets = inflow_->work_on(partition_->chunks()[chunk].box, slots, bindings);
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
  for (const ChunkWork& work : work_) queue.run(work.inlets.emit);
  for (std::size_t chunk = 0; chunk < work_.size(); ++chunk) {
    neighbourhoods_.sort(chunk);
    neighbourhoods_.vacate(chunk);
    for (std::size_t pass = 0; pass < passes.size(); ++pass) {
      queue.stage(passes.at(pass).stage);
      queue.run(work_[chunk].passes[pass]);
      if (pass == density_pass) queue.run(work_[chunk].inlets.density);
    }
    queue.run(work_[chunk].inlets.drive);
  }
}

}  // namespace myriad::fluid
