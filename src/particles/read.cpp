// The host's side of "particles/record.wgsl".
#include "particles/read.hpp"

#include <bit>
#include <cmath>
#include <format>
#include <glm/vec4.hpp>

#include "myriad/error.hpp"

namespace myriad::particles {
namespace {

constexpr double quanta_per_cell = 1U << quantum_bits;

bool decode_compact(const Model& model, const glm::uvec4& record, PlainParticle& particle) {
  const std::uint32_t exponent = record.w >> 27U;
  particle.position = model.grid.to_metres(glm::dvec3(glm::uvec3(record) >> 8U) / quanta_per_cell);
  for (int axis = 0; axis < 3; ++axis) {
    const std::uint32_t mantissa = (record.w >> (9 * axis) & 511U) << 8U | (record[axis] & 255U);
    particle.velocity.at(axis) =
        (static_cast<float>(mantissa) - 65536) * model.arena.speed_unit * static_cast<float>(1U << exponent);
  }
  return exponent != 31;
}

bool decode_f32(const Model& model, const glm::uvec4& position, const glm::uvec4& velocity,
                PlainParticle& particle) {
  const glm::dvec3 last(position.w & 0xFFFFU, position.w >> 16U, velocity.w);
  particle.position = model.grid.to_metres((glm::dvec3(position) + last * 0x1p-16) / (256 * quanta_per_cell));
  particle.velocity = std::bit_cast<std::array<float, 3>>(glm::uvec3(velocity));
  return velocity.w >> 16U == 0;
}

}  // namespace

void read_system(gpu::Context& context, const Model& model, const System& system,
                 const std::function<void(std::span<const PlainParticle>)>& receive) {
  const Species& species = system.source().species;
  std::vector<PlainParticle> particles;
  std::uint64_t found = 0;
  for (const Batch& batch : system.batches()) {
    std::uint64_t serial = batch.first_serial;
    context.queue().stream<glm::uvec4>(
        batch.records, batch.filled * model.record_bytes(), [&](std::span<const glm::uvec4> quads) {
          particles.clear();
          for (std::size_t quad = 0; quad < quads.size(); quad += model.compact ? 1 : 2) {
            PlainParticle particle{.id = serial++ * species.systems + species.system};
            if (model.compact ? decode_compact(model, quads[quad], particle)
                              : decode_f32(model, quads[quad], quads[quad + 1], particle))
              particles.push_back(particle);
          }
          found += particles.size();
          if (!particles.empty()) receive(particles);
        });
  }
  if (found != system.alive())
    throw GpuError(
        std::format("the GPU holds {} of {} particles; it may have been reset", found, system.alive()));
}

}  // namespace myriad::particles
