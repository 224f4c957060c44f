#pragma once

#include <vector>

#include "compute/engine_records.hpp"
#include "gpu/context.hpp"
#include "gpu/texture.hpp"

namespace myriad::render {

struct StripRecord {
  std::int32_t first_row = 0;
  std::int32_t end_row = 0;

  void describe(gpu::RecordLayout& record) const {
    record.named("Strip").field("first_row", first_row).field("end_row", end_row);
  }
};

/// Rows of a splat buffer, on which particles leave two words a pixel by atomics; see "render/stamp.wgsl".
struct Strip {
  StripRecord rows;
  gpu::Buffer record;
  gpu::Buffer pixels;

  gpu::Bindings bindings() const { return {{"strip", record}, {"splats", pixels}}; }
};

/// One strip, unless the picture is too large for a binding.
using SplatBuffer = std::vector<Strip>;

SplatBuffer make_splat_buffer(gpu::Context& context, glm::uvec2 size);

/// Adds what the other ranks have stamped to the splat buffer of rank 0. A splat buffer of a surface `sums`
/// its second words.
void merge_splats(gpu::Context& context, const SplatBuffer& splats, bool sums);

}  // namespace myriad::render
