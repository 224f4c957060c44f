#include "io/output/schedule.hpp"

#include <cmath>
#include <limits>

#include "scene/names.hpp"

namespace myriad::io {
namespace {

/// Times that differ only by rounding are one stop: a sliver of a step between them would be wasted.
bool reached(double due, double now) {
  return due <= now * (1 + 1e-12);
}

}  // namespace

double Schedule::Clock::next_time() const {
  return used ? static_cast<double>(ticks) / rate : std::numeric_limits<double>::infinity();
}

bool Schedule::Clock::tick_at(double time) {
  if (!reached(next_time(), time)) return false;
  ++ticks;
  return true;
}

Schedule::Schedule(const Scene& scene, std::uint64_t frames, std::uint64_t probe_rows)
    : duration_(scene.simulation.duration),
      frames_{!scene.output.formats.empty(), scene.simulation.fps, frames},
      probes_{!scene.probes.empty() || !scene.ropes.empty() || !scene::body_names(scene).empty(),
              scene.simulation.probe_rate.value_or(scene.simulation.fps), probe_rows} {}

std::uint64_t Schedule::probe_rows_before(const Scene& scene, double time) {
  return static_cast<std::uint64_t>(
      std::ceil(time * scene.simulation.probe_rate.value_or(scene.simulation.fps) * (1 - 1e-12)));
}

std::optional<Stop> Schedule::next() {
  if (ended_) return std::nullopt;
  double time = reached(frames_.next_time(), probes_.next_time()) ? frames_.next_time() : probes_.next_time();
  ended_ = reached(duration_, time);
  if (ended_) time = duration_;
  return Stop{time, frames_.tick_at(time), probes_.tick_at(time)};
}

}  // namespace myriad::io
