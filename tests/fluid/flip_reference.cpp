#include "fluid/flip_reference.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/cell_box.hpp"
#include "support/worlds.hpp"

namespace myriad::test {
namespace {

constexpr int centre_kind = 3;  // After the three kinds of face

glm::ivec3 step_along(int axis) {
  return {axis == 0, axis == 1, axis == 2};
}

struct GridCell {
  glm::dvec4 mass{0};  ///< Of its three low faces and its centre
  glm::dvec3 old{0};
  glm::dvec3 velocity{0};
  glm::dvec4 change{0};  ///< In w the pressure's impulse, p t / (rho h)
  glm::bvec4 is_wet{false};
  double depth = 0;
  double source = 0;
};

class DenseGrid {
 public:
  DenseGrid(const Scene& scene, double seconds)
      : scene_(&scene),
        width_(2 * scene.fluid.spacing),
        step_(seconds),
        kick_(seconds / 2),
        axes_(scene.simulation.dimensions == 3 ? std::vector{0, 1, 2} : std::vector{0, 2}),
        present_(1, scene.simulation.dimensions - 2, 1),
        size_(glm::max(present_ * static_cast<int>(std::lround(scene.domain.max[0] / width_)), 1)),
        cells_(static_cast<std::size_t>(size_.x) * size_.y * size_.z) {}

  void fill(const std::vector<FluidParticle>& particles) {
    for (const FluidParticle& particle : particles) {
      for (int kind = 0; kind <= centre_kind; ++kind) {
        around(particle, kind, [&](GridCell& cell, double weight) {
          cell.mass[kind] += weight;
          if (kind != centre_kind) cell.old[kind] += weight * particle.velocity.at(kind);
        });
      }
    }
    for (GridCell& cell : cells_) {
      cell.old /= glm::max(glm::dvec3(cell.mass), 1e-30);
      const double past_half = cell.mass.w / std::exp2(axes_.size()) - 0.5;
      cell.depth = past_half + std::copysign(std::max(std::abs(past_half) - 0.25, 0.0), past_half);
      cell.is_wet.w = cell.depth > 0;
    }
  }

  void apply_forces() {
    const double diffusion = scene_->fluid.viscosity * kick_ / (width_ * width_);
    const glm::dvec3 fall = kick_ * to_vector(scene_->simulation.gravity);
    for (int sweep = 0; sweep < 200; ++sweep) {
      each([&](glm::ivec3 at, GridCell& cell) {
        glm::dvec3 sum = cell.old + fall;
        glm::dvec3 weight(1);
        beside(at, [&](const GridCell& other) {
          sum += diffusion * reached(other) * other.velocity;
          weight += diffusion * reached(other);
        });
        cell.velocity = sum / weight;
      });
    }
    each([&](glm::ivec3 at, GridCell& cell) {
      beside(at, [&](const GridCell& other) {
        const glm::dvec3 difference = reached(cell) * reached(other) * (other.old - cell.old);
        cell.velocity += 0.17 * 0.17 * glm::length(difference) * kick_ / width_ * difference;
      });
    });
  }

  void project() {
    each([&](glm::ivec3 at, GridCell& cell) {
      cell.source = -step_ / width_ * second_invariant(at);
      for (const int axis : axes_)
        cell.source += cell.velocity[axis] - (*this)[at + step_along(axis)].velocity[axis];
    });
    for (int sweep = 0; sweep < 3000; ++sweep) {
      each([&](glm::ivec3 at, GridCell& cell) {
        if (!cell.is_wet.w) return;
        double sum = cell.source;
        double diagonal = 0;
        beside(at, [&](const GridCell& other) {
          sum += other.change.w;
          diagonal += 1 / liquid_share(cell, other);
        });
        cell.change.w = sum / diagonal;
      });
    }
    each([&](glm::ivec3 at, GridCell& cell) {
      for (const int axis : axes_) {
        const GridCell& below = (*this)[at - step_along(axis)];
        cell.is_wet[axis] = cell.is_wet.w || below.is_wet.w;
        cell.change[axis] = cell.velocity[axis] - cell.old[axis];
        if (cell.is_wet[axis])
          cell.change[axis] -= (cell.change.w - below.change.w) /
                               (cell.is_wet.w ? liquid_share(cell, below) : liquid_share(below, cell));
      }
    });
  }

  void extend() {
    each([&](glm::ivec3 at, GridCell& cell) {
      for (int kind = 0; kind <= centre_kind; ++kind) {
        glm::dvec2 sum(0);
        geometry::CellBox{-present_, present_ + 1}.for_each([&](glm::ivec3 side) {
          const GridCell& other = (*this)[at + side];
          if (other.is_wet[kind])
            sum += std::pow(0.25, glm::dot(glm::dvec3(side), glm::dvec3(side))) *
                   glm::dvec2(other.change[kind], 1);
        });
        if (cell.is_wet[kind] || sum.y == 0) continue;
        cell.change[kind] = kind == centre_kind ? std::min(sum.x / sum.y, 0.0) : sum.x / sum.y;
      }
    });
  }

  void move(FluidParticle& particle) {
    glm::dvec3 old(0);
    glm::dvec4 change(0);
    for (int kind = 0; kind <= centre_kind; ++kind) {
      around(particle, kind, [&](const GridCell& cell, double weight) {
        change[kind] += weight * cell.change[kind];
        if (kind != centre_kind) old[kind] += weight * cell.old[kind];
      });
    }
    const glm::dvec3 eddy = to_vector(particle.velocity) - old;
    for (const int axis : axes_) {
      particle.position.at(axis) += step_ * (old[axis] + change[axis]);
      particle.velocity.at(axis) = static_cast<float>(old[axis] + change[axis] +
                                                      eddy[axis] / (1 + glm::length(eddy) * step_ / width_));
    }
    particle.pressure = static_cast<float>(change.w * scene_->fluid.density * width_ / kick_);
  }

 private:
  GridCell& operator[](glm::ivec3 at) {
    at = (at + size_) % size_;
    return cells_[(at.z * size_.y + at.y) * size_.x + at.x];
  }

  void each(const std::function<void(glm::ivec3, GridCell&)>& work) {
    geometry::CellBox{glm::ivec3(0), size_}.for_each([&](glm::ivec3 at) { work(at, (*this)[at]); });
  }

  template <class Work>
  void beside(glm::ivec3 at, const Work& work) {
    for (const int axis : axes_)
      for (const int way : {-1, 1}) work((*this)[at + way * step_along(axis)]);
  }

  template <class Work>
  void around(const FluidParticle& particle, int kind, const Work& work) {
    const glm::dvec3 place =
        (to_vector(particle.position) / width_ - 0.5 * glm::dvec3(1 - step_along(kind))) *
        glm::dvec3(present_);
    const glm::ivec3 first(glm::floor(place));
    geometry::CellBox{first, first + present_ + 1}.for_each([&](glm::ivec3 node) {
      const glm::dvec3 along = 1.0 - glm::abs(place - glm::dvec3(node));
      work((*this)[node], along.x * along.y * along.z);
    });
  }

  static glm::dvec3 reached(const GridCell& cell) {
    return glm::greaterThan(glm::dvec3(cell.mass), glm::dvec3(1e-4));
  }

  // Of the line between two centres. A depth is known only up to 0.74.
  static double liquid_share(const GridCell& liquid, const GridCell& other) {
    if (other.is_wet.w) return 1;
    if ((liquid.depth < 0.74) == (other.depth > -0.74)) return liquid.depth / (liquid.depth - other.depth);
    return liquid.depth < 0.74 ? liquid.depth : 1 + other.depth;
  }

  // Of the old velocity's gradient, in differences across a cell. A pair of axes counts if particles reach
  // all of its faces.
  double second_invariant(glm::ivec3 at) {
    double sum = 0;
    for (const int i : axes_) {
      for (const int j : axes_) {
        if (i >= j) continue;
        double counts = 1;
        const auto face = [&](int axis, int along, int across) {
          const GridCell& cell = (*this)[at + along * step_along(axis) + across * step_along(i + j - axis)];
          counts *= reached(cell)[axis];
          return cell.old[axis];
        };
        const auto stretch = [&](int axis) { return face(axis, 1, 0) - face(axis, 0, 0); };
        const auto shear = [&](int axis) {
          return (face(axis, 0, 1) + face(axis, 1, 1) - face(axis, 0, -1) - face(axis, 1, -1)) / 4;
        };
        const double term = stretch(i) * stretch(j) - shear(i) * shear(j);
        sum += counts * term;
      }
    }
    return sum;
  }

  const Scene* scene_;
  double width_;  ///< m, of a cell
  double step_;   ///< s
  double kick_;   ///< s, for which forces act
  std::vector<int> axes_;
  glm::ivec3 present_;
  glm::ivec3 size_;
  std::vector<GridCell> cells_;
};

}  // namespace

std::vector<FluidParticle> flip_reference_step(const Scene& scene, std::vector<FluidParticle> particles,
                                               double seconds) {
  DenseGrid grid(scene, seconds);
  grid.fill(particles);
  grid.apply_forces();
  grid.project();
  grid.extend();
  for (FluidParticle& particle : particles) grid.move(particle);
  return particles;
}

}  // namespace myriad::test
