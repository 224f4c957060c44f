#include "world/layout.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "geometry/obstacles.hpp"
#include "gpu/queue.hpp"
#include "hydraulics/piston.hpp"
#include "scene/meshing.hpp"
#include "world/mesh_room.hpp"
#include "world/methods.hpp"
#include "world/picture_room.hpp"

namespace myriad::world {

Layout::Layout(Device on, Scene description, system::Setting setting)
    : device(std::move(on)), scene(std::move(description)) {
  validate(scene);
  scene.simulation.gravity = gravity_of(scene.simulation);
  scene = hydraulics::with_sides_built(std::move(scene));
  setting.device = &device;
  setting.scene = &scene;
  gpu::Context& context = *device.context();
  for (const system::Method method : methods())
    if (auto plan = method(setting)) plans.push_back(std::move(plan));

  // Staging, a histogram and constants, and among ranks the halos.
  const std::uint64_t blocks = context.communicator().is_spread() ? 6 : 2;
  const gpu::Queue& queue = context.queue();
  needed.gpu = static_cast<double>(queue.max_staging_bytes() + blocks * queue.block_bytes() +
                                   3 * sizeof(geometry::Obstacles));
  if (has_pictures(scene)) needed.gpu += picture_bytes(context, scene);
  if (scene::has_surface_frames(scene)) needed.gpu += meshing_bytes(context, scene, scene.meshing);
  std::uint64_t stacks = 0;
  for (const auto& plan : plans) {
    const system::Plan::Needs needs = plan->lay_out(plans);
    stacks = std::max(stacks, needs.extra_stack_bytes * context.resident_threads());
    needed.gpu +=
        needs.gpu_bytes + (has_pictures(scene) ? mesh_bytes(needs.drawn_faces, needs.drawn_points) : 0);
  }
  const auto available = static_cast<double>(context.communicator().min(context.memory().available(stacks)));
  if (needed.gpu >= available) {
    throw InputError(
        fmt::format("this scene needs {} of GPU memory before any particle, its solids and its picture "
                    "included, and {} has {} to give",
                    gpu::format_bytes(needed.gpu), context.info().name, gpu::format_bytes(available)));
  }

  system::Room room{available - needed.gpu, context.communicator().min(context.host_bytes())};
  if (platform::gpu_shares_host_memory() && context.info().kind != AdapterKind::discrete)
    room.host = std::max(room.host - room.gpu, 0.0);  // They are one memory.
  for (const auto& plan : plans) {
    const system::Room taken = plan->fit(room);
    needed = {needed.gpu + taken.gpu, needed.host + taken.host};
    room = {room.gpu - taken.gpu, std::max(room.host - taken.host, 0.0)};
  }
}

}  // namespace myriad::world

myriad::Estimate myriad::estimate(const Device& device, const Scene& scene) {
  const world::Layout layout(device, scene);
  Estimate size{.gpu_bytes = static_cast<std::uint64_t>(layout.needed.gpu),
                .host_bytes = static_cast<std::uint64_t>(layout.needed.host)};
  for (const auto& plan : layout.plans) plan->add_to(size);
  return size;
}
