#include "myriad/error.hpp"
#include "solids/deformable/deformables.hpp"

namespace myriad::solids {

DeformableModel::DeformableModel(const Scene& /*scene*/) {
  throw InputError("cloth and soft bodies are not built yet");
}
Deformables::Deformables(const Device& /*device*/, const Model& /*model*/, const Surfaces& /*surfaces*/) {}
void Deformables::step() {}
void Deformables::publish() {}
std::vector<const gpu::Table*> Deformables::state() const {
  return {};
}
void Deformables::require_sound_state() const {}
std::vector<SurfaceState> Deformables::read() const {
  return {};
}
std::vector<gpu::Shader> Deformables::shaders() {
  return {};
}

}  // namespace myriad::solids
