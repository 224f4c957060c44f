#include "rigid/manifolds.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <bit>
#include <numeric>

#include "gpu/queue.hpp"
#include "myriad/error.hpp"

namespace myriad::rigid {
namespace {

constexpr std::uint64_t pairs_per_manifold = 4;
constexpr std::uint64_t force_bytes = force_rows * sizeof(gpu::Row);
constexpr std::uint64_t first_force_row = manifold_rows - force_rows;

Settings with_capacity(Settings settings, const gpu::Context& context, std::uint64_t least,
                       std::uint64_t wanted) {
  const std::uint64_t most =
      std::min(context.max_binding_bytes() / force_bytes, gpu::Table::max_rows / manifold_rows);
  if (least > most)
    throw InputError(
        fmt::format("the bodies have {} contacts, and a binding of {} holds {}; allow larger ones", least,
                    gpu::format_bytes(static_cast<double>(context.max_binding_bytes())), most));
  settings.capacity = std::clamp(wanted, least, most);
  settings.pair_capacity = pairs_per_manifold * settings.capacity;
  settings.directory_mask = std::bit_ceil(settings.capacity + settings.capacity / 2) - 1;
  return settings;
}

}  // namespace

Manifolds::Manifolds(gpu::Context& context, Settings settings, const BatchStarts& joint_starts,
                     std::uint64_t least, std::uint64_t wanted, std::span<const gpu::Row> saved)
    : context_(&context),
      settings_(with_capacity(settings, context, least, wanted)),
      settings_buffer_(context.queue().upload("bodies' settings", settings_)),
      status_(context, "bodies' status", sizeof(Status)),
      pairs_(context, "pairs of solids", settings_.pair_capacity * sizeof(glm::uvec2)),
      places_(context, "contacts", capacity() * sizeof(glm::uvec2)),
      directory_(context, "contacts", (settings_.directory_mask + 1) * sizeof(std::uint32_t)),
      forces_(context, "contacts", capacity() * force_bytes),
      found_(context, "contacts", std::uint64_t{capacity()} * manifold_rows),
      kept_(context, "contacts", std::uint64_t{capacity()} * manifold_rows) {
  Status status{};
  status.kept = saved.size() / manifold_rows;
  status.joint_starts = joint_starts;
  context.queue().write_record(status_, status);
  kept_.write(saved);
  std::vector<gpu::Row> forces;
  for (std::size_t first = 0; first < saved.size(); first += manifold_rows)
    std::ranges::copy(saved.subspan(first + first_force_row, force_rows), std::back_inserter(forces));
  context.queue().write(forces_, std::as_bytes(std::span(forces)));
}

gpu::Bindings Manifolds::bindings() const {
  return {{"settings", settings_buffer_}, {"status", status_}, {"pairs", pairs_}, {"places", places_},
          {"directory", directory_},      {"forces", forces_}, {"found", found_}, {"kept", kept_}};
}

std::uint64_t Manifolds::demand_of(const Status& status) {
  return std::max<std::uint64_t>(
      {status.kept, status.found.value,
       gpu::divide_rounding_up(std::uint64_t{status.pairs.value} + status.mesh_pairs.value,
                               pairs_per_manifold)});
}

std::uint64_t Manifolds::bytes_for(std::uint64_t capacity) {
  return 2 * gpu::Table::bytes_for(capacity * manifold_rows) +
         capacity * (force_bytes + 8 * pairs_per_manifold + 20);
}

Status Manifolds::read_status() const {
  return context_->queue().read(status_).record<Status>();
}

std::vector<gpu::Row> Manifolds::save() const {
  const std::uint64_t count = read_status().kept;
  if (count == 0) return {};
  const std::vector<gpu::Row> kept = kept_.read(0, count * manifold_rows);
  const std::vector<gpu::Row> forces =
      context_->queue().read(forces_, 0, count * force_bytes).items<gpu::Row>();
  std::vector<std::uint64_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::uint64_t manifold) {
    const gpu::Row& header = kept[manifold * manifold_rows];
    return std::array{header.x, header.y, header.z & 255U};
  });
  std::vector<gpu::Row> rows;
  rows.reserve(kept.size());
  for (const std::uint64_t manifold : order) {
    std::copy_n(&kept[manifold * manifold_rows], first_force_row, std::back_inserter(rows));
    std::copy_n(&forces[manifold * force_rows], force_rows, std::back_inserter(rows));
  }
  return rows;
}

std::vector<ContactPoint> pressed_points(std::span<const gpu::Row> rows) {
  constexpr std::size_t first_point_row = 3;
  std::vector<ContactPoint> points;
  for (; !rows.empty(); rows = rows.subspan(manifold_rows)) {
    const auto floats = [&](std::size_t row) { return std::bit_cast<glm::vec4>(rows[row]); };
    for (std::size_t point = 0; point < manifold_points; ++point) {
      const glm::vec4 place = floats(first_point_row + 2 * point);
      const glm::vec3 force = floats(first_force_row + point);
      if (force != glm::vec3(0))
        points.push_back(
            {rows[0].x, rows[0].y, place, floats(first_point_row + 2 * point + 1), force, place.w});
    }
  }
  return points;
}

bool are_sound_manifolds(std::span<const gpu::Row> rows, const collision::FrameRecord& frame) {
  if (rows.size() % manifold_rows != 0) return false;
  for (std::size_t first = 0; first < rows.size(); first += manifold_rows) {
    const gpu::Row& header = rows[first];
    if (header.x - frame.first_body >= frame.bodies() || header.y >= frame.walls_end ||
        (header.z & 255U) >= most_manifolds || (header.z >> 8U & 255U) > manifold_points ||
        header.z >> 16U > shared_batch)
      return false;
  }
  return true;
}

}  // namespace myriad::rigid
