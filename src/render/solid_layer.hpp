#pragma once

#include "gpu/canvas.hpp"
#include "solids/solids.hpp"

namespace myriad::render {

/// Draws the solids that are not fixed boxes or spheres, with a view in lengths of `reach` m. They pass
/// through the host.
void draw_solids(gpu::Context& context, gpu::Canvas& canvas, const gpu::QuadPipeline& pipeline,
                 const gpu::Bindings& view, const solids::Solids& solids, double reach);

}  // namespace myriad::render
