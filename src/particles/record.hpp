#pragma once
// The host's side of "particles/record.wgsl".

#include <glm/vec4.hpp>
#include <span>

#include "myriad/world.hpp"
#include "particles/model.hpp"

namespace myriad::particles {

/// Records, as their one or two quads each.
using Quads = std::span<const glm::uvec4>;

/// The living among consecutive records of a source.
std::vector<PlainParticle> decode(const Model& model, const Source& source, std::uint64_t first_serial,
                                  Quads quads);
std::uint64_t count_living(const Model& model, Quads quads);
std::vector<glm::uvec4> dead_records(const Model& model, std::uint64_t count);

}  // namespace myriad::particles
