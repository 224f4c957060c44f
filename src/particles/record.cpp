#include "particles/record.hpp"

#include <bit>

namespace myriad::particles {
namespace {

constexpr double quanta_per_cell = 1U << quantum_bits;

// The last word of a record is at least this once it is dead.
std::uint32_t mark_of_death(const Model& model) {
  return model.compact ? 31U << 27U : 1U << 16U;
}

PlainParticle decode_compact(const Model& model, const glm::uvec4& record) {
  PlainParticle particle{model.grid.to_metres(glm::dvec3(glm::uvec3(record) >> 8U) / quanta_per_cell)};
  const float unit = model.arena.speed_unit * static_cast<float>(1U << (record.w >> 27U));
  for (int axis = 0; axis < 3; ++axis) {
    const std::uint32_t mantissa = (record.w >> (9 * axis) & 511U) << 8U | (record[axis] & 255U);
    particle.velocity.at(axis) = (static_cast<float>(mantissa) - 65536) * unit;
  }
  return particle;
}

PlainParticle decode_f32(const Model& model, const glm::uvec4& position, const glm::uvec4& velocity) {
  const glm::dvec3 last(position.w & 0xFFFFU, position.w >> 16U, velocity.w);
  return {model.grid.to_metres((glm::dvec3(position) + last * 0x1p-16) / (256 * quanta_per_cell)),
          std::bit_cast<std::array<float, 3>>(glm::uvec3(velocity))};
}

}  // namespace

std::size_t quads_per_record(const Model& model) {
  return model.record_bytes() / sizeof(glm::uvec4);
}

std::vector<PlainParticle> decode(const Model& model, const Source& source, const Block& block) {
  const Quads quads = block.quads;
  const std::size_t stride = quads_per_record(model);
  std::vector<PlainParticle> particles;
  particles.reserve(quads.size() / stride);
  for (std::size_t quad = 0; quad < quads.size(); quad += stride) {
    if (quads[quad + stride - 1].w >= mark_of_death(model)) continue;
    particles.push_back(model.compact ? decode_compact(model, quads[quad])
                                      : decode_f32(model, quads[quad], quads[quad + 1]));
    particles.back().id = block.serial_of(quad / stride) * source.species.systems + source.species.system;
  }
  return particles;
}

std::uint64_t count_living(const Model& model, Quads quads) {
  std::uint64_t living = 0;
  for (std::size_t quad = quads_per_record(model) - 1; quad < quads.size(); quad += quads_per_record(model))
    living += quads[quad].w < mark_of_death(model) ? 1 : 0;
  return living;
}

std::vector<glm::uvec4> dead_records(const Model& model, std::uint64_t count) {
  return {count * quads_per_record(model), glm::uvec4(0, 0, 0, mark_of_death(model))};
}

}  // namespace myriad::particles
