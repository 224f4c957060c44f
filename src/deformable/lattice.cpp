#include "deformable/lattice.hpp"

#include <glm/common.hpp>

namespace myriad::deformable {

using geometry::to_glm;

glm::dvec3 Lattice::counts_for(const Box& box, double spacing) {
  return glm::max(glm::round((to_glm(box.max) - to_glm(box.min)) / spacing), 1.0);
}

Lattice::Lattice(const geometry::Triangles& surface, const Box& box, double spacing)
    : origin(to_glm(box.min)),
      counts(counts_for(box, spacing)),
      cell_size((to_glm(box.max) - origin) / glm::dvec3(counts)),
      fills(index_in(counts, counts - 1) + 1),
      samples_(fills.size() <= 1U << 19U ? 4 : 2) {
  const glm::dvec3 step = cell_size / static_cast<double>(samples_);
  inside_ = geometry::inside_on_lattice(surface, origin + step / 2.0, step, samples_ * counts);
  const float share = 1 / static_cast<float>(samples_ * samples_ * samples_);
  for (std::size_t sample = 0; sample < inside_.size(); ++sample)
    if (inside_[sample]) fills[index_in(counts, item_in(samples_ * counts, sample) / samples_)] += share;
}

bool Lattice::holds(const glm::dvec3& point) const {
  const glm::ivec3 sample(glm::floor(place_of(point) * static_cast<double>(samples_)));
  return glm::clamp(sample, glm::ivec3(0), samples_ * counts - 1) == sample &&
         inside_[index_in(samples_ * counts, sample)];
}

glm::ivec3 Lattice::cell_at(const glm::dvec3& point) const {
  return glm::clamp(glm::ivec3(glm::floor(place_of(point))), glm::ivec3(0), counts - 1);
}

std::size_t Lattice::index_in(const glm::ivec3& counts, const glm::ivec3& item) {
  return item.x + counts.x * (item.y + counts.y * static_cast<std::size_t>(item.z));
}

glm::ivec3 Lattice::item_in(const glm::ivec3& counts, std::size_t index) {
  return {index % counts.x, index / counts.x % counts.y, index / counts.x / counts.y};
}

}  // namespace myriad::deformable
