#pragma once
// Surfaces of triangles on the host, in metres.

#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>
#include <vector>

#include "myriad/export.hpp"
#include "myriad/shape.hpp"

namespace myriad::geometry {

struct Triangles {
  std::vector<glm::dvec3> vertices;
  std::vector<Triangle> faces;
};

inline glm::dvec3 to_glm(const Vec3& vector) {
  return {vector[0], vector[1], vector[2]};
}

inline Vec3 to_vec3(const glm::dvec3& vector) {
  return {vector.x, vector.y, vector.z};
}

/// Degrees about x, then y, then z.
glm::dmat3 rotation_of(const Vec3& degrees);
/// From a mesh's own vertices to the scene.
MYRIAD_INTERNAL_API glm::dmat4 placement_of(const Mesh& mesh);

/// An animated mesh is taken in its first pose.
std::vector<glm::dvec3> placed_vertices(const Mesh& mesh);
MYRIAD_INTERNAL_API Box box_around(const Shape& shape);

/// A mesh keeps the order of its vertices, and an animated one is in its first pose. A box of no thickness is
/// two triangles. Each connected part is wound alike throughout: outwards, or inwards if it is a cavity.
MYRIAD_INTERNAL_API Triangles triangles_of(const Shape& shape);

/// Where the parts of a subdivided surface came from.
struct Lineage {
  std::vector<std::uint32_t> faces;                 ///< For each face, the old one that it lies in
  std::vector<std::array<std::uint32_t, 2>> edges;  ///< For each new vertex, the two that it lies between
};

/// Splits edges until none is longer, and leaves no crack. The old vertices come first.
Triangles subdivided(Triangles surface, double longest_edge, Lineage* lineage = nullptr);

/// For two dimensions: the cut through the middle along y, drawn out from y = -depth / 2 to depth / 2 and
/// wound as the surface was.
Triangles section_of(const Triangles& surface, double depth);

/// The edges that have one face.
MYRIAD_INTERNAL_API std::size_t count_open_edges(const Triangles& surface);

/// At a density of 1.
struct MassProperties {
  double volume = 0;
  glm::dvec3 centre{0};
  glm::dmat3 inertia{0};  ///< About the centre
};

/// Of what a surface from triangles_of or section_of encloses, with its holes capped.
MYRIAD_INTERNAL_API MassProperties mass_properties_of(const Triangles& surface);

/// For each point of a lattice, x fastest: whether it is inside a surface from triangles_of, small holes or
/// not.
std::vector<bool> inside_on_lattice(const Triangles& surface, const glm::dvec3& first, const glm::dvec3& step,
                                    const glm::ivec3& counts);

}  // namespace myriad::geometry
