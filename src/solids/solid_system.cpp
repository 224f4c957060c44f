#include "solids/solid_system.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include <ranges>

#include "solids/method.hpp"

namespace myriad::solids {
namespace {

// A pin takes hold of its carrier as that stands at the world's start.
template <class Pinned>
void refuse_moving_carriers(const Scene& scene, const std::vector<Pinned>& all, std::size_t first_added) {
  for (const Pinned& solid : all | std::views::drop(first_added)) {
    for (const Pin& pin : solid.pin) {
      const auto carrier = std::ranges::find(scene.colliders, pin.to, &Collider::name);
      if (!pin.to.empty() && carrier != scene.colliders.end() && collision::is_kinematic(*carrier))
        throw InputError(
            fmt::format(R"("{}" cannot be added with a pin on "{}", which moves)", solid.name, pin.to));
    }
  }
}

}  // namespace

SolidSystem::SolidSystem(const system::Setting& setting, Model& model, system::Clock& clock)
    : context_(setting.device->context()),
      clock_(&clock),
      model_(&model),
      solids_(*setting.device, model),
      shown_(*context_, solids_) {
  for (const Body& body : setting.spawned) system::require_sound_record(admit(model.frame.spares, body));
  if (setting.saved != nullptr) load(*setting.saved);
  if (setting.elders == nullptr) return;
  const Solids* elder = solids_in(*setting.elders);
  const Scene& scene = *setting.scene;
  refuse_moving_carriers(scene, scene.cloths, elder != nullptr ? elder->model().scene->cloths.size() : 0);
  refuse_moving_carriers(scene, scene.soft_bodies,
                         elder != nullptr ? elder->model().scene->soft_bodies.size() : 0);
  solids_.take_over(elder, clock.time);
}

bool SolidSystem::admit(std::uint32_t shape, const Body& body) {
  std::optional<collision::Part> part = model_->part_in_slot(shape, body);
  if (!part || !solids_.bodies().suit(*part)) return false;
  solids_.admit(model_->admit(std::move(*part)));
  return true;
}

bool SolidSystem::spawn_body(std::uint32_t index, const Body& body) {
  const std::uint32_t shape = model_->frame.first_body + index;
  if (!admit(shape, body)) return false;
  solids_.place(shape, model_->part_of(shape).pose);
  return true;
}

system::Precedence SolidSystem::precedence() const {
  return solids_.model().moves() ? system::Precedence::solids : system::Precedence::never_leads;
}

// The last few steps before a stop share the time evenly, so that none is a sliver.
std::pair<double, double> SolidSystem::next_step(double stop) const {
  const double longest = solids_.model().longest_step;
  const double left = stop - clock_->time;
  const double steps_left = std::max(std::ceil(left / longest - 1e-6), 1.0);
  const double step = steps_left < 16 ? left / steps_left : longest;
  return {step, steps_left == 1 ? stop : clock_->time + step};
}

bool SolidSystem::lead(const system::Goal& goal) {
  constexpr std::size_t most_unchecked_steps = 16;
  take_back_skipped_steps();
  const std::uint64_t first_step = clock_->steps;
  const auto is_done = [&] {
    return clock_->time >= goal.time || clock_->steps >= goal.last_step ||
           (clock_->steps > first_step && next_step(goal.time).second >= goal.pause);
  };
  while (!is_done()) {
    unchecked_.push_back(*clock_);
    const auto [step, end] = next_step(goal.time);
    *clock_ = {end, clock_->steps + 1};
    set_time_step(step);
    solids_.step();
    if (goal.integrates) solids_.integrate_loads(solids_.surfaces().time_step);
    if (is_done() || unchecked_.size() >= most_unchecked_steps) take_back_skipped_steps();
  }
  context_->queue().finish();
  return clock_->time >= goal.time;
}

void SolidSystem::set_time_step(double step) {
  context_->queue().write_record(solids_.surfaces().time_step,
                                 collision::TimeStep::ending_at(clock_->time, step, model_->frame.epoch));
}

void SolidSystem::take_back_skipped_steps() {
  if (context_->queue().is_recording() || unchecked_.empty()) return;
  if (const std::uint32_t skipped = solids_.make_room(); skipped > 0) {
    *clock_ = unchecked_[unchecked_.size() - skipped];
    set_time_step(0);
    solids_.settle();
  }
  unchecked_.clear();
}

// The fluid has gone on without the steps that were skipped.
void SolidSystem::follow(double time, bool /*is_stop*/) {
  if (!context_->queue().is_recording() && solids_.make_room() > 0) lost_at_ = time;
  if (lost_at_) require_sound_state();
}

// Reviews stop at the first that fails, so the last one comes only to steps that were all taken.
void SolidSystem::request_status(system::StatusRequests& requests) {
  solids_.request_status(requests);
  if (unchecked_.empty()) return;
  requests.push_back(
      {{solids_.surfaces().time_step, 0}, [this, steps = clock_->steps](system::Bytes /*none*/) {
         std::erase_if(unchecked_, [&](const system::Clock& start) { return start.steps < steps; });
         return true;
       }});
}

void SolidSystem::require_sound_state() const {
  if (lost_at_)
    throw SimulationError(
        fmt::format("by {:.4g} s the bodies had more contacts than a pile can have. The likely cause is that "
                    "many lie in each other",
                    *lost_at_));
  solids_.require_sound_state();
}

// A record has a part and its first row, and then rows as Solids::save gives them.
void SolidSystem::save(const system::RecordSink& sink) {
  if (!context_->communicator().is_root()) return;
  solids_.save([&](std::uint64_t part, std::uint64_t first, std::span<const gpu::Row> rows) {
    sink("solids.rows", system::fields(part, first), std::as_bytes(rows));
  });
}

void SolidSystem::load(const system::RecordSource& saved) {
  solids_.restore([&](const Solids::RowSink& take) {
    saved("solids.rows", [&](system::Bytes bytes) {
      std::uint64_t part = 0;
      std::uint64_t first = 0;
      system::take_fields(bytes, part, first);
      take(part, first, system::items_of<gpu::Row>(bytes));
    });
  });
}

void SolidSystem::hash(system::StateHash& hash) {
  if (!solids_.model().moves() || !context_->communicator().is_root()) return;
  system::HashSum sum;
  solids_.save([&](std::uint64_t part, std::uint64_t first, std::span<const gpu::Row> rows) {
    using system::mix;
    for (const gpu::Row& row : rows) {
      const auto words = std::bit_cast<std::array<std::uint64_t, 2>>(row);
      sum.add(mix(mix(mix(mix(part) + first++) + words[0]) + words[1]));
    }
  });
  hash.add([sum] { return sum; });
}

std::vector<SurfaceState> SolidSystem::read_surfaces() {
  const auto& deformables = solids_.deformables();
  return deformables ? deformables->read() : std::vector<SurfaceState>{};
}

Later<std::vector<SurfaceState>> SolidSystem::read_surfaces_later() {
  const auto& deformables = solids_.deformables();
  return deformables ? deformables->read_later(context_) : Later(std::vector<SurfaceState>{});
}

}  // namespace myriad::solids
