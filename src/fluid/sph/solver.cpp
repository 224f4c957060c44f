#include "fluid/sph/solver.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "fluid/tiles.hpp"
#include "gpu/queue.hpp"

namespace myriad::fluid {
namespace {

struct Pass {
  const char* shader;
  const char* stage;
  std::uint32_t workgroup_size;
  std::uint64_t most_threads = std::numeric_limits<std::uint64_t>::max();

  gpu::Shader compiled_for(const geometry::Variant& variant) const {
    gpu::Shader result = fluid_shader(shader, variant);
    result.workgroup_size = workgroup_size;
    return result;
  }
};

// Walls have kernels of their own, since their many registers would slow every particle down. These run over
// a list, or a wall across the rows of cells would keep two or three lanes of a warp busy.
constexpr std::uint64_t most_threads_at_walls = 1U << 18U;
constexpr std::array passes{Pass{"sph/wall_reset", "walls", 1, 1},
                            Pass{"sph/wall_find", "walls", 256},
                            Pass{"sph/density_walls", "walls", 64, most_threads_at_walls},
                            Pass{"sph/density", "density", 128},
                            Pass{"sph/take_slots", "sort", 256},
                            Pass{"sph/force_walls", "walls", 64, most_threads_at_walls},
                            Pass{"sph/force", "force", 128}};

enum PassIndex : std::uint8_t {
  wall_reset,
  wall_find,
  density_walls,
  density,
  take_slots,
  force_walls,
  force
};

}  // namespace

std::vector<gpu::Shader> Solver::shaders(const geometry::Variant& variant, bool sleeps) {
  std::vector<gpu::Shader> all;
  all.reserve(passes.size() + 2);
  for (const Pass& pass : passes) all.push_back(pass.compiled_for(variant));
  all.push_back(fluid_shader("sph/drift", variant,
                             gpu::declare_constant("SLEEPS", sleeps) + gpu::declare_records<AwakeMask>()));
  all.emplace_back(fluid_shader("sph/clock", {})).workgroup_size = 1;
  return all;
}

Solver::Solver(gpu::Context& context, const Model& model, const ModelBuffers& constants)
    : context_(&context),
      sorter_(context, !model.encoding.compact),
      coupling_(context, model, constants),
      stirrer_(context, model),
      clock_(context, "clock", sizeof(Clock)),
      wall_count_(context, "particles at walls", sizeof(std::uint32_t)),
      shared_(constants.bindings() + gpu::Bindings{{"clock", clock_}}) {
  for (const gpu::Shader& shader : shaders(model.variant, model.sleeps))
    kernels_.push_back(&context.kernel(shader));
}

void Solver::reserve(std::uint64_t slots, std::uint64_t entries) {
  sorter_.reserve(slots, entries);
  coupling_.reserve(slots);
  compressed_.reserve(*context_, "new densities", slots * space::record_bytes);
}

Solver::Work Solver::prepare(const gpu::Bindings& chunk) const {
  Work work{chunk + sorter_.bindings() + shared_, sorter_.prepare(chunk), {}, {}};
  work.bindings.emplace("compressed", compressed_);
  work.bindings.emplace("wall_count", wall_count_);
  work.bindings.emplace("wall_particles", sorter_.spare_words());
  work.bindings.emplace("handovers",
                        work.bindings.at("sorted_payloads"));  // Which the density pass is done with
  for (std::size_t pass = 0; pass < passes.size(); ++pass)
    work.passes.push_back(kernels_[pass]->over(0, work.bindings));
  work.boundary = coupling_.prepare(work.bindings);
  return work;
}

gpu::Dispatch Solver::drift(const gpu::Bindings& chunk, std::uint64_t slots) const {
  return kernels_[passes.size()]->over(slots, chunk + shared_);
}

gpu::Dispatch Solver::turn(const gpu::Buffer& guard) const {
  return kernels_.back()->over(1, shared_ + gpu::Bindings{{"guard", guard}});
}

gpu::Dispatch Solver::time_step(const gpu::Buffer& guard) const {
  return coupling_.time_step(shared_ + gpu::Bindings{{"guard", guard}});
}

void Solver::solve(const Work& work, const Emitters::Work& emitters, std::uint64_t slots,
                   std::uint64_t entries) {
  gpu::Queue& queue = context_->queue();
  sorter_.sort(work.sort, slots, entries);
  queue.run(work.sort.vacate);
  queue.run(work.boundary.reset);
  const auto run = [&](PassIndex pass, const std::vector<gpu::Dispatch>& boundary = {}) {
    queue.stage(passes.at(pass).stage);
    queue.run(work.passes[pass].resized(std::min(slots, passes.at(pass).most_threads)));
    if (pass == force) stirrer_.run(work.bindings, slots);
    coupling_.run(boundary, slots);
  };
  run(wall_reset);
  run(wall_find);
  run(density_walls, work.boundary.before_density);
  run(density, work.boundary.after_density);
  queue.run(emitters.density);
  run(take_slots);
  run(force_walls, work.boundary.before_force);
  run(force, work.boundary.after_force);
  queue.run(emitters.drive);
}

}  // namespace myriad::fluid
