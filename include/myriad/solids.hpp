#pragma once

// The solids of a scene, and what a world tells of them. Units are SI, and angles in a scene are degrees.

#include "myriad/shape.hpp"

namespace myriad {

/// A row of a motion table. Rows are joined by straight lines, and the first and last hold beyond the ends.
struct Keyframe {
  double time = 0;  ///< s
  Vec3 position{};  ///< m, from where the scene puts the shape
  Vec3 rotation{};  ///< Degrees about x, then y, then z, through the pivot

  bool operator==(const Keyframe&) const = default;
};

/// With t the time since `start`, and w = sin(2 pi frequency t + phase) - sin(phase), a collider is moved by
/// velocity t + amplitude w, and turned about the axis spin t + swing w. A table takes the place of all
/// these.
struct Motion {
  Vec3 velocity{};               ///< m/s
  Vec3 spin{};                   ///< Degrees a second
  Vec3 amplitude{};              ///< m
  Vec3 swing{};                  ///< Degrees
  double frequency = 0;          ///< Hz
  double phase = 0;              ///< Degrees
  double start = 0;              ///< s
  std::optional<double> stop{};  ///< s; default: never
  std::optional<Vec3> pivot{};   ///< m; default: the middle of the box around the shape
  std::vector<Keyframe> table{};

  bool operator==(const Motion&) const = default;
};

/// A solid that nothing pushes. A box may have no thickness along one axis.
struct Collider {
  Shape shape{};
  std::string name{};  ///< With one, the fluid's force on it is measured
  std::optional<Motion> motion{};
  Vec3 surface_velocity{};  ///< m/s, at which its surface slides, as a belt's does
  double friction = 0.5;    ///< Coulomb's coefficient; two solids take their geometric mean
  bool hollow = false;      ///< Whether a closed shape is a vessel, with room inside it
  bool loop = true;         ///< Whether its mesh's animation repeats
};

/// A rigid solid of even density.
struct Body {
  std::string name{};
  Shape shape{};
  double density = 0;  ///< kg/m^3
  Vec3 velocity{};     ///< m/s
  Vec3 spin{};         ///< Degrees a second
  double friction = 0.5;
};

/// Holds the vertices that start in a box.
struct Pin {
  Vec3 min{};        ///< m
  Vec3 max{};        ///< m
  std::string to{};  ///< The name of a collider that carries them; default: they stay where they are
};

/// The parallelogram from `corner` along `u` and `v`.
struct Sheet {
  Vec3 corner{};       ///< m
  Vec3 u{};            ///< m
  Vec3 v{};            ///< m
  double spacing = 0;  ///< m, between vertices
};

struct Cloth {
  std::string name{};
  std::variant<Sheet, Shape> shape{};
  double areal_density = 0.15;              ///< kg/m^2
  double stretch_stiffness = 1e4;           ///< N/m
  std::optional<double> shear_stiffness{};  ///< N/m; default: half of stretch_stiffness
  double bend_stiffness = 1e-5;             ///< N m
  std::vector<Pin> pin{};
  Vec3 velocity{};           ///< m/s
  Vec3 wind{};               ///< m/s
  double air_density = 1.2;  ///< kg/m^3; air acts only where the scene has gravity or wind
  double damping = 1;        ///< 1/s; of deformation, not of motion as a whole
  double friction = 0.5;
  std::optional<double> thickness{};  ///< m, kept from other solids; default: from the edges' lengths
  bool self_collision = true;
  std::optional<double> spacing{};  ///< m; a shape's edges are split until none is longer
};

struct SoftBody {
  std::string name{};
  Shape shape{};
  std::optional<double> spacing{};  ///< m, of the lattice that bears the load; default: from the shape's size
  double density = 1000;            ///< kg/m^3
  double youngs_modulus = 1e5;      ///< Pa
  double poisson_ratio = 0.4;
  std::vector<Pin> pin{};
  Vec3 velocity{};     ///< m/s
  double damping = 1;  ///< 1/s; of deformation, not of motion as a whole
  double friction = 0.5;
};

/// A body or a named collider. In two dimensions mass, force and torque are per metre along y.
struct BodyState {
  std::string name{};
  Vec3 position{};                                ///< m, of a body's centre of mass or a collider's pivot
  std::array<double, 4> orientation{1, 0, 0, 0};  ///< The quaternion w, x, y, z of the turn since the start
  Vec3 velocity{};                                ///< m/s
  Vec3 angular_velocity{};                        ///< rad/s
  Vec3 fluid_force{};                             ///< N, in the last step
  Vec3 fluid_torque{};                            ///< N m, about `position`
  double mass = 0;                                ///< kg; 0 for a collider
};

/// A solid's surface as it is now. The vertices keep their order, and the triangles never change. A mesh from
/// a file has that file's vertices, unless it was subdivided.
struct SurfaceState {
  std::string name{};
  std::vector<Vec3> positions{};                   ///< m
  std::vector<std::array<float, 3>> velocities{};  ///< m/s
  std::vector<Triangle> triangles{};
  Vec3 momentum{};                 ///< kg m/s, of the whole cloth or soft body
  std::vector<TriangleUvs> uvs{};  ///< For each triangle, if its file has any
};

}  // namespace myriad
