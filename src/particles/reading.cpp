// What the plain particles show to the host and to the renderer.
#include <bit>
#include <cmath>

#include "particles/particle_system.hpp"

namespace myriad::particles {

std::string shown_wgsl(const Model& model) {
  return model.declarations() +
         "var<storage, read> records: array<Record>;\n"
         "#include \"particles/shown.wgsl\"\n";
}

ParticleSystem::Appearance ParticleSystem::appearance() const {
  double most = 1;
  double oldest = 0;
  for (const Source& source : model_->sources) {
    most += static_cast<double>(source.timetable.most_until(duration_));
    oldest = std::max(oldest, std::isinf(source.timetable.lifetime) ? duration_ : source.timetable.lifetime);
  }
  return {.grid = &model_->grid,
          .wgsl = shown_wgsl(*model_),
          // A crowd is drawn finer, or it would be one lump.
          .radius = 1.5 * model_->grid.cell_width() * std::min(std::cbrt(2e5 / most), 1.0),
          .top_quantity = oldest,
          .top_speed = model_->expected_speed};
}

void ParticleSystem::each_batch(const space::Store::Filter& /*wanted*/,
                                const std::function<void(const ParticleSet::Batch&)>& work) {
  for (const Population& population : populations_) {
    const Timetable& timetable = population.source().timetable;
    const Species& species = population.source().species;
    for (const particles::Batch& batch : population.batches()) {
      const gpu::Buffer& records = store_.fetch(batch.place, batch.filled * model_->record_bytes());
      const double born =
          timetable.first_birth + timetable.interval * static_cast<double>(batch.first_serial);
      work({.piece = {model_->grid.cells(),
                      bindings() + population.bindings_of(batch) + gpu::Bindings{{"records", records}},
                      batch.filled},
            .offset = time_ - born,
            .scale = -timetable.interval,
            .first_id = static_cast<std::uint32_t>(batch.first_serial * species.systems + species.system),
            .id_step = species.systems});
    }
  }
}

void ParticleSystem::read_plain(const std::function<void(std::span<const PlainParticle>)>& receive,
                                std::uint64_t first_id) {
  for (Population& population : populations_) {
    const Species& species = population.source().species;
    const auto pass_on = [&](const Block& block) {
      const std::vector<PlainParticle> living = decode(*model_, population.source(), block);
      if (!living.empty()) receive(living);
    };
    population.read(pass_on,
                    first_id / species.systems + (first_id % species.systems > species.system ? 1 : 0));
  }
}

void ParticleSystem::hash(system::StateHash& hash) {
  for (Population& population : populations_) {
    population.read([&](const Block& block) {
      hash.add([this, &population, serial = block.first_serial,
                quads = std::vector(block.quads.begin(), block.quads.end()),
                offsets = std::vector(block.offsets.begin(), block.offsets.end())] {
        system::HashSum sum;
        for (const PlainParticle& particle : decode(*model_, population.source(), {serial, quads, offsets})) {
          std::uint64_t bits = system::mix(~particle.id);
          for (const double coordinate : particle.position)
            bits = system::mix(bits + std::bit_cast<std::uint64_t>(coordinate));
          for (const float component : particle.velocity)
            bits = system::mix(bits + std::bit_cast<std::uint32_t>(component));
          sum.add(bits);
        }
        return sum;
      });
    });
  }
}

}  // namespace myriad::particles
