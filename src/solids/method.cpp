#include "solids/method.hpp"

#include "deformable/network.hpp"
#include "solids/solid_system.hpp"

namespace myriad::solids {
namespace {

/// Fixed boxes and spheres have no state, and those who meet them need nothing from this layer.
// NOLINTNEXTLINE(misc-multiple-inheritance): the bases are interfaces with defaults
class FixedShapes final : public system::System, system::SolidSet {
 public:
  explicit FixedShapes(const system::Setting& setting) : device_(setting.device), scene_(setting.scene) {}

  void save(const system::RecordSink& /*sink*/) override {}
  void hash(system::StateHash& /*hash*/) override {}
  void visit(system::Contents& contents) override { contents.solids = this; }

 private:
  std::vector<SurfaceState> read_rigid_surfaces() override {
    const Model model(*scene_, std::nullopt);
    return Solids(*device_, model).read_rigid_surfaces();
  }

  Later<std::optional<RayHit>> raycast(const Vec3& origin, const Vec3& direction) override {
    const Model model(*scene_, std::nullopt);
    return Solids(*device_, model).raycast(device_->context(), origin, direction);
  }

  const Device* device_;
  const Scene* scene_;
};

class SolidPlan final : public system::Plan {
 public:
  explicit SolidPlan(const system::Setting& setting) : setting_(setting) {}

  const Model* model() const { return model_.get(); }

  Needs lay_out(const system::Plans& all) override {
    const auto* fluid = system::find<Wetting>(all);
    if (!has_solids(*setting_.scene, fluid != nullptr && fluid->fluid_scale().is_on_grid)) return {};
    model_ = std::make_unique<Model>(*setting_.scene,
                                     fluid != nullptr ? std::optional(fluid->fluid_scale()) : std::nullopt);
    Needs needs{static_cast<double>(model_->gpu_bytes())};
    const auto draw = [&](const geometry::Triangles& surface) {
      needs.drawn_faces += surface.faces.size();
      needs.drawn_points += surface.vertices.size();
    };
    for (const collision::Part& part : model_->parts)
      if (part.first_shape < model_->frame.spares) draw(part.surface);
    needs.drawn_points += 2 * std::size_t{model_->frame.bodies()} + 12 * std::size_t{model_->rope_nodes};
    if (model_->deformable) draw(model_->deformable->surface);
    return needs;
  }

  void add_to(Estimate& estimate) const override {
    if (model_ && model_->moves()) estimate.time_step = model_->longest_step;
    if (!model_ || !model_->deformable) return;
    for (const deformable::Piece& piece : model_->deformable->network->pieces)
      if (piece.tangles > 0) estimate.tangles.emplace_back(piece.name, piece.tangles);
  }

  std::unique_ptr<system::System> start(const system::Systems& /*earlier*/, system::Clock& clock) override {
    if (!model_) return std::make_unique<FixedShapes>(setting_);
    return std::make_unique<SolidSystem>(setting_, *model_, clock);
  }

 private:
  system::Setting setting_;
  std::unique_ptr<Model> model_;
};

}  // namespace

std::unique_ptr<system::Plan> plan(const system::Setting& setting) {
  return std::make_unique<SolidPlan>(setting);
}

const Model* model_in(const system::Plans& plans) {
  const auto* found = system::find<SolidPlan>(plans);
  return found != nullptr ? found->model() : nullptr;
}

Solids* solids_in(const system::Systems& systems) {
  auto* found = system::find<SolidSystem>(systems);
  return found != nullptr ? &found->solids() : nullptr;
}

}  // namespace myriad::solids
