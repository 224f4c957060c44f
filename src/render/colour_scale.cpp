#include "render/colour_scale.hpp"

#include <algorithm>
#include <cmath>

#include "world/state.hpp"

namespace myriad::render {
namespace {

// Up to two digits, or 1 for nothing.
double rounded_up(double value) {
  if (!(value > 0)) return 1;
  const double step = std::pow(10, std::floor(std::log10(value)) - 1);
  return step * std::ceil(value / step - 1e-9);
}

double expected_top(const World::State& world, Sight::Kind kind, Colouring quantity) {
  if (kind == Sight::Kind::fluid && world.water) {
    const fluid::Model& model = *world.water->model;
    // Bernoulli: what the fastest water presses with when it is stopped, and the deepest at rest.
    return quantity == Colouring::speed
               ? model.expected_speed
               : model.rest_density * model.expected_speed * model.expected_speed / 2;
  }
  if (!world.plain) return 0;
  if (quantity == Colouring::speed) return world.plain->model().expected_speed;
  double oldest = 0;
  for (const particles::Source& source : world.plain->model().sources) {
    const double lifetime = source.timetable.lifetime;
    oldest = std::max(oldest, std::isinf(lifetime) ? world.scene.simulation.duration : lifetime);
  }
  return oldest;
}

}  // namespace

ColourScale colour_scale(const World::State& world, Sight::Kind kind, const Style& style) {
  const Colouring lacking = kind == Sight::Kind::fluid ? Colouring::age : Colouring::pressure;
  const Colouring quantity = style.colour == lacking ? Colouring::speed : style.colour;
  if (style.range && quantity == style.colour) return {kind, quantity, (*style.range)[0], (*style.range)[1]};
  return {kind, quantity, 0, rounded_up(expected_top(world, kind, quantity))};
}

}  // namespace myriad::render
