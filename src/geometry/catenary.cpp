#include "geometry/catenary.hpp"

#include <cmath>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

namespace myriad::geometry {
namespace {

double root_of_rising(double low, double high, const auto& function) {
  for (int halving = 0; halving < 64; ++halving)
    (function((low + high) / 2) < 0 ? low : high) = (low + high) / 2;
  return (low + high) / 2;
}

// The tension is along the level and upwards, in weights of a node.
glm::dvec2 segment_under(const Chain& chain, const glm::dvec2& tension) {
  return chain.length * (glm::normalize(tension) + tension * glm::length(chain.weight) / chain.stiffness);
}

glm::dvec2 end_under(const Chain& chain, const glm::dvec2& first_tension) {
  glm::dvec2 end(0);
  for (int segment = 0; segment < chain.segments; ++segment)
    end += segment_under(chain, first_tension + glm::dvec2(0, segment));
  return end;
}

// Its end rises with the upward tension. With that fitted, it moves out with the level one.
glm::dvec2 first_tension_for(const Chain& chain, const glm::dvec2& end) {
  const double most = std::asinh(2 * chain.stiffness / glm::length(chain.weight) + 1e3 * chain.segments);
  const auto with_rise = [&](double level) {
    const auto miss = [&](double power) { return end_under(chain, {level, std::sinh(power)}).y - end.y; };
    return glm::dvec2(level, std::sinh(root_of_rising(-most, most, miss)));
  };
  const auto miss = [&](double power) { return end_under(chain, with_rise(std::exp(power))).x - end.x; };
  return with_rise(std::exp(root_of_rising(-12, most, miss)));
}

}  // namespace

std::vector<glm::dvec3> hanging_shape(const Chain& chain, const glm::dvec3& span) {
  std::vector<glm::dvec3> nodes(chain.segments + 1, glm::dvec3(0));
  if (glm::length(chain.weight) > 0) {
    const glm::dvec3 up = -glm::normalize(chain.weight);
    const glm::dvec3 level = span - glm::dot(span, up) * up;
    const glm::dvec2 tension = first_tension_for(chain, {glm::length(level), glm::dot(span, up)});
    for (int segment = 0; segment < chain.segments; ++segment) {
      const glm::dvec2 own = segment_under(chain, tension + glm::dvec2(0, segment));
      nodes[segment + 1] =
          nodes[segment] + own.y * up + (glm::length(level) > 0 ? own.x * glm::normalize(level) : level);
    }
  }
  // In a narrow loop, the lowest segment is slack, and is what the end misses by.
  const glm::dvec3 miss = span - nodes.back();
  int lowest = 0;
  for (int node = 1; node < chain.segments; ++node)
    if (glm::dot(nodes[node] - nodes[lowest], chain.weight) > 0) lowest = node;
  const bool hangs = glm::length(chain.weight) > 0;
  for (int node = hangs ? lowest + 1 : 1; node <= chain.segments; ++node)
    nodes[node] += miss * (hangs ? 1.0 : static_cast<double>(node) / chain.segments);
  return nodes;
}

}  // namespace myriad::geometry
