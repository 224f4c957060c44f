#pragma once

#include "fluid/probes.hpp"
#include "world/stepper.hpp"

namespace myriad::world {

/// A world's fluid.
struct Water {
  Water(gpu::Context& context, const Scene& scene, WaterLayout& fitted, solids::Solids* solids,
        const RecordSource* saved)
      : model(&fitted.model),
        constants(context, fitted.model, solids),
        probes(context, scene, fitted.model, constants),
        stepper((fitted.paged ? make_paged_stepper : make_resident_stepper)(context, scene, fitted, constants,
                                                                            saved)) {
    fitted.seeds = fluid::Seeds();
  }

  const fluid::Model* model;
  fluid::ModelBuffers constants;
  fluid::Probes probes;
  std::unique_ptr<Stepper> stepper;
};

}  // namespace myriad::world
