#include "fluid/fluid_system.hpp"

#include <bit>

namespace myriad::fluid {
namespace {

space::Phases joined(space::Phases first, const space::Phases& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

// In the order of the scene's probes.
Probes::Readings merged(const std::vector<Probe>& probes, Probes::Readings at_points,
                        const std::vector<double>& in_boxes) {
  auto next = in_boxes.begin();
  for (std::ptrdiff_t index = 0; index < std::ssize(probes); ++index)
    if (std::holds_alternative<BoxGauge>(probes[index].measures))
      at_points.insert(at_points.begin() + index, std::vector{*next++});
  return at_points;
}

}  // namespace

FluidSystem::FluidSystem(const system::Setting& setting, const Layout& layout, solids::Solids* solids,
                         system::Clock& clock)
    : context_(setting.device->context()),
      scene_(setting.scene),
      layout_(&layout),
      model_(layout.model),
      constants_(*context_, *model_, solids),
      probes_(*scene_, *model_, constants_, layout.paged),
      box_gauges_(*context_, *scene_, *model_, constants_),
      piston_gauges_(*context_, *scene_, *model_, constants_),
      integrals_(*scene_, *model_, constants_),
      stepper_((layout.paged ? make_paged_stepper : make_resident_stepper)(
          {&setting, &layout, &constants_, &clock,
           joined(joined(box_gauges_.phases(), piston_gauges_.phases()), integrals_.phases()),
           [this](const gpu::Bindings& shared) { integrals_.after_step(shared); }})) {
  stepper_->feel_acceleration();
  if (setting.saved != nullptr) box_gauges_.load(*setting.saved);
}

bool FluidSystem::lead(const system::Goal& goal) {
  integrals_.set_active(goal.integrates);
  return stepper_->advance(goal);
}

void FluidSystem::take_over(const FluidSystem& elder, std::uint64_t added) {
  stepper_->take_over(*elder.stepper_, added);
  box_gauges_.take_over(elder.box_gauges_);
}

void FluidSystem::save(const system::RecordSink& sink) {
  stepper_->save(sink);
  box_gauges_.save(sink);
}

Probes::Readings FluidSystem::read_probes() {
  Readings at_points = probes_.read(stepper_->store());
  return merged(scene_->probes, std::move(at_points), box_gauges_.read(stepper_->store()));
}

Later<Probes::Readings> FluidSystem::read_probes_later() {
  const Later<Readings> at_points = probes_.read_later(context_, stepper_->store());
  const Later<std::vector<double>> in_boxes = box_gauges_.read_later(context_, stepper_->store());
  // NOLINTBEGIN(clang-analyzer-cplusplus.NewDeleteLeaks): it loses sight of what a std::function owns
  return {[=] { return at_points.ready() && in_boxes.ready(); },
          [=, probes = scene_->probes] { return merged(probes, at_points.get(), in_boxes.get()); }};
  // NOLINTEND(clang-analyzer-cplusplus.NewDeleteLeaks)
}

const char* FluidSystem::hindrance_to_recording() const {
  return layout_->paged ? "its fluid is in pages: compact, asleep or too large for the GPU" : nullptr;
}

void FluidSystem::hash(system::StateHash& hash) {
  stepper_->read([&](const space::Block& block) {
    hash.add([this, origin = block.origin, words = std::vector(block.words.begin(), block.words.end())] {
      const space::Block copy{origin, words};
      system::HashSum sum;
      for (std::size_t index = 0; index < model_->encoding.count(copy); ++index) {
        const space::StoredParticle particle = model_->encoding.decode(model_->grid, copy, index);
        std::uint64_t bits = system::mix(particle.id + std::uint64_t{1});
        for (int axis = 0; axis < 3; ++axis)
          bits = system::mix(bits + static_cast<std::uint64_t>(particle.units[axis]));
        for (const std::uint64_t half : std::bit_cast<std::array<std::uint64_t, 2>>(particle.payload))
          bits = system::mix(bits + half);
        if (model_->encoding.has_states)
          for (const std::uint64_t half : std::bit_cast<std::array<std::uint64_t, 2>>(particle.state))
            bits = system::mix(bits + half);
        sum.add(bits);
      }
      return sum;
    });
  });
}

void FluidSystem::visit(system::Contents& contents) {
  contents.particles.push_back(this);
  contents.liquid = this;
}

std::string shown_wgsl(std::uint32_t material_mask) {
  return space::declare_space() + gpu::declare_constant("MATERIAL_MASK", material_mask) +
         "var<uniform> header: ListHeaderView;\nvar<storage, read> positions: array<vec4u>;\n"
         "var<storage, read> payloads: array<vec4f>;\n#include \"fluid/shown.wgsl\"\n";
}

FluidSystem::Appearance FluidSystem::appearance() const {
  constexpr double sphere_radius = 0.62;  // In spacings
  return {.kind = Sight::Kind::fluid,
          .grid = &model_->grid,
          .wgsl = shown_wgsl(model_->record.material_mask),
          .radius = model_->spacing * sphere_radius,
          .spacing = model_->spacing,
          .quantity = Colouring::pressure,
          // Bernoulli: what the fastest water presses with when it is stopped, and the deepest at rest.
          .top_quantity = model_->rest_density * model_->expected_speed * model_->expected_speed / 2,
          .top_speed = model_->expected_speed};
}

void FluidSystem::each_batch(const space::Store::Filter& wanted,
                             const std::function<void(const Batch&)>& work) {
  stepper_->store().visit(
      wanted, [&](const space::Piece& piece) { work({.piece = piece, .scale = model_->pressure(1)}); });
}

std::vector<FluidParticle> FluidSystem::decode(const space::Block& block) const {
  std::vector<FluidParticle> particles;
  particles.reserve(model_->encoding.count(block));
  for (std::size_t index = 0; index < model_->encoding.count(block); ++index) {
    const space::StoredParticle stored = model_->encoding.decode(model_->grid, block, index);
    particles.push_back({.position = model_->grid.to_metres(stored.units),
                         .velocity = {stored.payload.x, stored.payload.y, stored.payload.z},
                         .density = static_cast<float>(model_->density(stored)),
                         .pressure = static_cast<float>(model_->pressure(
                             space::untagged(stored.payload.w, model_->record.material_mask))),
                         .id = stored.id,
                         .material = model_->material_of(stored)});
  }
  return particles;
}

void FluidSystem::read_fluid(const std::function<void(std::span<const FluidParticle>)>& receive) {
  stepper_->read([&](const space::Block& block) { receive(decode(block)); });
}

void FluidSystem::copy_fluid(const std::function<void(Copy)>& receive) {
  stepper_->read([&](const space::Block& block) {
    receive({block.words.size_bytes(),
             [this, origin = block.origin, words = std::vector(block.words.begin(), block.words.end())] {
               return decode({origin, words});
             }});
  });
}

double FluidSystem::mean_neighbours() {
  const auto alive = static_cast<double>(stepper_->alive());
  return alive > 0 ? static_cast<double>(stepper_->count_neighbours()) / alive : 0;
}

void FluidSystem::set_region_of_interest(const std::optional<Box>& region) {
  const geometry::Grid& grid = model_->grid;
  if (region && !glm::all(glm::lessThanEqual(grid.to_cells(region->min), grid.to_cells(region->max))))
    throw InputError("a region of interest must have its max at or above its min");
  stepper_->take_interest_in(region ? grid.cells_under(*region) : grid.cells());
}

}  // namespace myriad::fluid
