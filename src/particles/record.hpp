#pragma once
// The host's side of "particles/record.wgsl".

#include <glm/vec4.hpp>
#include <span>

#include "myriad/world.hpp"
#include "particles/model.hpp"

namespace myriad::particles {

/// Records, as their one or two quads each.
using Quads = std::span<const glm::uvec4>;

/// Records of one source, in the order of their serials.
struct Block {
  std::uint64_t first_serial = 0;
  Quads quads{};
  std::span<const std::uint32_t>
      offsets{};  ///< Of each record's serial from the first, unless they are consecutive

  std::uint64_t serial_of(std::size_t record) const {
    return first_serial + (offsets.empty() ? record : offsets[record]);
  }
};

/// The living among them.
std::vector<PlainParticle> decode(const Model& model, const Source& source, const Block& block);
std::size_t quads_per_record(const Model& model);
std::uint64_t count_living(const Model& model, Quads quads);
std::vector<glm::uvec4> dead_records(const Model& model, std::uint64_t count);

}  // namespace myriad::particles
