#include "world/roster.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "scene/check_values.hpp"

namespace myriad::world {
namespace {

bool refers_to(const Scene& scene, const std::string& name) {
  const auto joins = [&](const Joint& joint) { return std::ranges::count(joint.bodies, name) > 0; };
  const auto ties = [&](const Rope& rope) { return rope.from_on == name || rope.to_on == name; };
  return std::ranges::any_of(scene.joints, joins) || std::ranges::any_of(scene.ropes, ties) ||
         std::ranges::count(scene.probes, name, &Probe::on) > 0;
}

}  // namespace

Roster::Roster(Scene& scene, std::size_t founders)
    : scene_(&scene),
      founders_(founders),
      first_spawned_(count_bodies(scene) - (scene.bodies.size() - founders)),
      numbers_(scene) {}

Roster::Slot Roster::free_slot(const system::SolidSet& solids) const {
  Slot slot{founders_, first_spawned_};
  while (slot.entry < scene_->bodies.size() && solids.has_body(slot.number))
    slot = {slot.entry + 1, slot.number + 1};
  return slot;
}

const scene::Claims& Roster::claims() {
  if (!claims_) claims_.emplace(*scene_);
  return *claims_;
}

std::string Roster::name_for(const Slot& slot) {
  for (std::size_t number = slot.entry;; ++number)
    if (std::string name = fmt::format("body{}", number); claims().is_free(name)) return name;
}

void Roster::check(const Body& body) {
  scene::check_new_body(*scene_, body, numbers_);
  claims().require_free("body", body.name);
}

void Roster::enter(const Slot& slot, Body body) {
  numbers_.add(body, slot.entry, slot.number);
  if (claims_) claims_->add(scene::element_key("bodies", slot.entry), body.name);
  scene_->bodies.resize(std::max(scene_->bodies.size(), slot.entry + 1));
  scene_->bodies[slot.entry] = std::move(body);
  ++changes_;
}

void Roster::strike(const std::string& name) {
  ++changes_;
  if (refers_to(*scene_, name)) return;
  const std::optional<std::size_t> entry = numbers_.erase(name);
  if (!entry) return;
  if (claims_) claims_->release(name);
  scene_->bodies[*entry].name = fmt::format("(removed {})", *entry);
}

}  // namespace myriad::world
