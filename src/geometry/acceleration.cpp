#include "geometry/acceleration.hpp"

#include <algorithm>
#include <glm/common.hpp>

#include "geometry/moment.hpp"
#include "geometry/triangles.hpp"
#include "gpu/context.hpp"
#include "gpu/queue.hpp"

namespace myriad::geometry {
namespace {

struct AccelerationRecord {
  gpu::Vec3f gravity;  ///< m/s^2, in a frame at rest
  std::uint32_t rows = 0;
  float epoch = 0;  ///< s

  void describe(gpu::RecordLayout& record) const {
    record.named("Acceleration").field("gravity", gravity).field("rows", rows).field("epoch", epoch);
  }
};

glm::dvec3 in_dimensions(const Simulation& simulation, const Vec3& vector) {
  return {vector[0], simulation.dimensions == 3 ? vector[1] : 0, vector[2]};
}

}  // namespace

glm::dvec3 mean_acceleration(const Simulation& simulation, double start, double end) {
  const std::vector<AccelerationRow>& rows = simulation.acceleration;
  if (rows.empty() || end <= start) return glm::dvec3(0);
  glm::dvec3 sum(0);
  auto next = std::ranges::upper_bound(rows, start, {}, &AccelerationRow::time);
  for (double from = start; from < end; ++next) {
    const AccelerationRow& before = next == rows.begin() ? *next : next[-1];
    const AccelerationRow& after = next == rows.end() ? before : *next;
    const double to = next == rows.end() ? end : std::min(after.time, end);
    const double share = &before == &after ? 0 : ((from + to) / 2 - before.time) / (after.time - before.time);
    sum += (to - from) * glm::mix(to_glm(before.acceleration), to_glm(after.acceleration), share);
    if (next == rows.end()) break;
    from = to;
  }
  return in_dimensions(simulation, to_vec3(sum / (end - start)));
}

glm::dvec3 peak_acceleration(const Simulation& simulation) {
  glm::dvec3 peak(0);
  for (const AccelerationRow& row : simulation.acceleration)
    peak = glm::max(peak, glm::abs(in_dimensions(simulation, row.acceleration)));
  return peak;
}

std::string AccelerationTable::declarations() {
  return gpu::declare_records<AccelerationRecord>();
}

AccelerationTable::AccelerationTable(gpu::Context& context, const Simulation& simulation, double epoch)
    : record(context.queue().upload(
          "acceleration", AccelerationRecord{in_dimensions(simulation, simulation.gravity),
                                             static_cast<std::uint32_t>(simulation.acceleration.size()),
                                             static_cast<float>(epoch)})) {
  std::vector<gpu::Row> words;
  for (const AccelerationRow& row : simulation.acceleration) {
    const Moment moment = Moment::of(row.time, epoch);
    words.insert(words.end(), {gpu::row_of({in_dimensions(simulation, row.acceleration), moment.seconds}),
                               gpu::Row(moment.epochs, 0, 0, 0)});
  }
  rows = gpu::Table(context, "acceleration", words);
}

}  // namespace myriad::geometry
