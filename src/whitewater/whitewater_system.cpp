#include "whitewater/whitewater_system.hpp"

#include <cmath>

#include "geometry/acceleration.hpp"
#include "particles/record.hpp"

namespace myriad::whitewater {
namespace {

std::map<std::string, gpu::Buffer> upload_constants(gpu::Queue& queue, const Model& model) {
  // The air's drag is part of the push. The bounce also keeps what a long step carries too far from piling up
  // on a wall.
  particles::Species species;
  species.restitution = 0.3F;
  species.friction = 0.3F;
  std::map<std::string, gpu::Buffer> constants;
  constants["whitewater"] = queue.upload("whitewater", model.constants);
  constants["this_step"] = queue.upload("whitewater", StepRecord{});
  constants["species"] = queue.upload("species", species);
  constants["grid"] = queue.upload("grid", model.flight.grid.record());
  constants["obstacles"] = queue.upload("obstacles", model.flight.obstacles);
  constants["arena"] = queue.upload("arena", model.flight.arena);
  return constants;
}

}  // namespace

WhitewaterSystem::WhitewaterSystem(const system::Setting& setting, const Model& model, const Options& options,
                                   const system::Clock& clock)
    : context_(&setting.context()),
      model_(&model),
      clock_(&clock),
      constants_(upload_constants(context_->queue(), model)),
      field_(*context_, model, bindings() + options.solids, options.tiles),
      births_(*context_, model, field_),
      population_(*context_, model, options.gpu_limit, options.batch_size),
      time_(clock.time) {
  if (setting.saved != nullptr) {
    load(*setting.saved);
  } else if (auto* elder =
                 setting.elders != nullptr ? system::find<WhitewaterSystem>(*setting.elders) : nullptr) {
    take_over(*elder);
  }
  count();
}

gpu::Bindings WhitewaterSystem::bindings() const {
  return {constants_.begin(), constants_.end()};
}

void WhitewaterSystem::visit(system::Contents& contents) {
  contents.particles.push_back(this);
  contents_ = &contents;
}

void WhitewaterSystem::take_over(WhitewaterSystem& elder) {
  time_ = elder.time_;
  born_ = elder.born_;
  elder.population_.read([&](std::span<const Record> living) { population_.append(living); });
}

void WhitewaterSystem::save(const system::RecordSink& sink) {
  if (context_->communicator().is_root()) sink("whitewater", system::fields(time_, born_), {});
  population_.read(
      [&](std::span<const Record> living) { sink("whitewater.block", {}, std::as_bytes(living)); });
}

void WhitewaterSystem::load(const system::RecordSource& saved) {
  system::read_fields(saved, "whitewater", time_, born_);
  system::require_sound_record(system::is_a_time(time_) && born_ < std::uint64_t{1} << Record::kind_shift);
  const auto is_sound = [&](const Record& record) {
    return particles::count_living(model_->flight, {&record.motion, 1}) == 1 && record.id() < born_ &&
           record.kind() <= WhitewaterKind::bubble && system::is_a_time(record.age) &&
           system::is_a_time(record.life);
  };
  std::uint64_t all = 0;
  saved("whitewater.block", {}, [&](const system::RecordSummary& block) {
    system::require_sound_record(block.bytes % sizeof(Record) == 0);
    all += block.bytes / sizeof(Record);
    return false;
  });
  const Share own = share_of(context_->communicator(), all);
  std::uint64_t before = 0;
  Share part{};  // Of the block that comes next
  const auto has_part = [&](const system::RecordSummary& block) {
    const std::uint64_t start = std::exchange(before, before + block.bytes / sizeof(Record));
    const std::uint64_t first = std::clamp(own.first, start, before);
    part = {first - start, std::clamp(own.first + own.count, start, before) - first};
    return part.count > 0;
  };
  const auto take = [&](system::Bytes bytes) {
    const std::vector<Record> records = system::items_of<Record>(bytes);
    system::require_sound_record(std::ranges::all_of(records, is_sound));
    population_.append(std::span(records).subspan(part.first, part.count));
  };
  saved("whitewater.block", take, has_part);
}

std::uint64_t WhitewaterSystem::next_pause(std::uint64_t steps) const {
  return (steps / model_->fluid_steps + 1) * model_->fluid_steps;
}

void WhitewaterSystem::follow(double time, bool is_stop) {
  const bool is_due = is_stop || clock_->steps % model_->fluid_steps == 0;
  if (!is_due || time - time_ < model_->shortest_step) return;
  try {
    step_to(time);
  } catch (const Error&) {
    failure_ = std::current_exception();
    throw;
  }
}

void WhitewaterSystem::step_to(double time) {
  const double start = std::exchange(time_, time);
  system::ParticleSet& fluid = **std::ranges::find_if(
      contents_->particles,
      [](const system::ParticleSet* set) { return set->appearance().kind == Sight::Kind::fluid; });
  context_->queue().stage("whitewater");
  const bool is_fast = field_.survey(fluid);
  if (!is_fast && alive_ == 0) return;
  field_.fill(fluid);

  const Simulation& simulation = model_->flight.simulation;
  context_->queue().write_record(
      constants_.at("this_step"),
      StepRecord{model_->flight.grid.flatten(simulation.gravity) -
                     geometry::mean_acceleration(simulation, start, time),
                 static_cast<float>(time - start),
                 static_cast<std::uint32_t>(system::mix(simulation.seed + system::mix(clock_->steps)))});
  population_.move(field_.bindings());
  if (is_fast) born_ += births_.add_to(population_, born_);
  count();
}

void WhitewaterSystem::count() {
  struct Totals {
    std::uint64_t alive;
    std::uint64_t paged_bytes;

    Totals operator+(const Totals& other) const {
      return {alive + other.alive, paged_bytes + other.paged_bytes};
    }
  };
  const Totals all = context_->communicator().sum(Totals{population_.alive(), population_.bytes_paged()});
  alive_ = all.alive;
  paged_by_others_ = all.paged_bytes - population_.bytes_paged();
}

void WhitewaterSystem::require_sound_state() const {
  if (failure_) std::rethrow_exception(failure_);
}

void WhitewaterSystem::add_to(Statistics& statistics) const {
  statistics.whitewater = alive_;
  statistics.own_whitewater = population_.alive();
  statistics.paged_bytes += paged_by_others_ + population_.bytes_paged();
}

std::string shown_wgsl(const Model& model) {
  return model.flight.declarations() +
         "var<storage, read> records: array<Diffuse>;\n#include \"whitewater/shown.wgsl\"\n";
}

WhitewaterSystem::Appearance WhitewaterSystem::appearance() const {
  constexpr double grain = 0.2;  // Of the fluid's spacing
  return {.kind = Sight::Kind::whitewater,
          .grid = &model_->flight.grid,
          .wgsl = shown_wgsl(*model_),
          .radius = grain * model_->spacing / 2,
          .spacing = grain * model_->spacing,
          .top_quantity = model_->constants.lifetime,
          .top_speed = model_->top_speed};
}

void WhitewaterSystem::each_batch(const space::Store::Filter& /*wanted*/,
                                  const std::function<void(const Batch&)>& work) {
  population_.each_batch([&](const gpu::Buffer& records, std::uint64_t slots) {
    work({.piece = {model_->flight.grid.cells(), bindings() + gpu::Bindings{{"records", records}}, slots}});
  });
}

void WhitewaterSystem::read_whitewater(
    const std::function<void(std::span<const WhitewaterParticle>)>& receive) {
  population_.read([&](std::span<const Record> living) { receive(decode(*model_, living)); });
}

}  // namespace myriad::whitewater
