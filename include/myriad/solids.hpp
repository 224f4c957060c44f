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
  double restitution = 0;   ///< Of two solids, the greater counts
  double roughness = 0;     ///< m, for the water: Nikuradse's equivalent grain of sand
};

/// Copies of a body on a lattice, x fastest. Copy k of a body "brick" is named "brick_k".
struct Repeat {
  Vec3 count{1, 1, 1};
  Vec3 step{};  ///< m
};

/// A rigid solid. Its mass is spread evenly, unless it says otherwise.
struct Body {
  std::string name{};
  Shape shape{};
  double density = 0;  ///< kg/m^3
  Vec3 velocity{};     ///< m/s
  Vec3 spin{};         ///< Degrees a second
  double friction = 0.5;
  std::optional<double> mass{};             ///< kg, in place of the density
  std::optional<Vec3> center_of_mass{};     ///< m, in the scene
  std::optional<Vec3> inertia{};            ///< kg m^2, about x, y and z through the centre of mass
  double restitution = 0;                   ///< Of two solids, the greater counts
  std::optional<double> static_friction{};  ///< Default: `friction`
  double rolling_friction = 0;              ///< m; the torque that resists rolling, over the normal force
  /// Two solids collide if the `collision_group` of each shares a bit with the `collision_mask` of the other.
  /// Colliders and walls are in group 1.
  std::uint64_t collision_group = 1;
  std::uint64_t collision_mask = 0xFFFFFFFF;
  std::optional<Repeat> repeat{};
};

enum class JointKind : std::uint8_t { hinge, ball, slider, fixed };

/// Holds a body to another, or to the world. Joined bodies do not collide. A hinge's coordinate is the turn
/// of the first body about the axis, and a slider's is its travel along it; both start at 0.
struct Joint {
  std::string name{};
  JointKind kind = JointKind::hinge;
  std::vector<std::string> bodies{};              ///< One name joins that body to the world
  Vec3 at{};                                      ///< m
  std::optional<Vec3> axis{};                     ///< This and the rest are for hinges and sliders
  std::optional<std::array<double, 2>> limits{};  ///< Degrees or m
  double stiffness = 0;                           ///< N m/rad or N/m, of a spring towards 0
  double damping = 0;                             ///< N m s/rad or N s/m
  std::optional<double> speed{};                  ///< Of a motor, in degrees a second or m/s
  std::optional<double> max_force{};              ///< Of that motor, in N m or N; default: any
};

/// In two dimensions force, torque and power are per metre along y.
struct JointState {
  std::string name{};
  double coordinate = 0;  ///< rad or m
  Vec3 force{};           ///< N, on the first body
  Vec3 torque{};          ///< N m, on the first body and about the joint
  double power = 0;       ///< W, that its spring, damper and motor give the bodies
};

/// A line that pulls but does not push. It lies on colliders and walls, and passes through all else.
struct Rope {
  std::string name{};
  Vec3 from{};            ///< m
  Vec3 to{};              ///< m
  std::string from_on{};  ///< The body or collider that carries this end; default: it is anchored
  std::string to_on{};
  double length = 0;                 ///< m, under no tension
  double stiffness = 0;              ///< N; EA
  double linear_density = 0;         ///< kg/m
  std::optional<double> diameter{};  ///< m; default: that of nylon with this linear density
  double drag_coefficient = 1.2;     ///< Across it
  double damping = 1;                ///< 1/s; of deformation, not of motion as a whole
  double friction = 0.5;
  int segments = 32;
};

/// In two dimensions there is one rope for each metre along y.
struct RopeState {
  std::string name{};
  Vec3 from_force{};  ///< N, on what holds that end; its size is the tension there
  Vec3 to_force{};
  std::vector<Vec3> positions{};                   ///< m, of the ends of its segments
  std::vector<std::array<float, 3>> velocities{};  ///< m/s
};

/// Holds the vertices that start in a box, that it lists, or that are painted.
struct Pin {
  Vec3 min{};        ///< m
  Vec3 max{};        ///< m
  std::string to{};  ///< The name of a collider that carries them; default: they stay where they are
  /// In place of the box: vertices by their places in the file, which are those in frames.
  std::vector<std::uint32_t> vertices{};
  /// In place of the box: a channel of the mesh's vertex colours. At 1 it holds a vertex, and below loosely.
  Channel paint = Channel::none;
};

/// Sews each vertex of one list to that at the same place in the other. They are numbered as a Pin's are.
struct Seam {
  std::vector<std::uint32_t> from{};
  std::vector<std::uint32_t> to{};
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
  std::optional<double> thickness{};  ///< m, kept from other solids and layers; default: relative_thickness
  bool self_collision = true;
  std::optional<double> spacing{};   ///< m; a shape's edges are split until none is longer
  double relative_thickness = 0.25;  ///< As a share of the edges round each vertex
  std::vector<Seam> seams{};
  double pressure = 0;                  ///< Pa, inside a closed cloth, above that outside
  std::optional<double> tear_strain{};  ///< Default: it never tears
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
  Vec3 fluid_force{};                             ///< N, in the last step; in a Sample, the mean
  Vec3 fluid_torque{};                            ///< N m, about `position`
  double mass = 0;                                ///< kg; 0 for a collider
};

/// A point at which a body presses on another solid. A wall has no name, and a collider may have none.
struct Contact {
  std::string body{};
  std::string other{};
  Vec3 point{};    ///< m
  Vec3 normal{};   ///< From the other to the body
  Vec3 force{};    ///< N, on the body and with its friction
  double gap = 0;  ///< m, as the last step began; negative where they overlap
};

/// Where a ray first meets a body, a collider or a wall.
struct RayHit {
  std::string name{};
  Vec3 point{};         ///< m
  Vec3 normal{};        ///< On the side from which the ray came
  double distance = 0;  ///< m
};

/// A solid's surface as it is now. The vertices keep their order, and the triangles never change. A mesh from
/// a file has that file's vertices, unless it was subdivided.
struct SurfaceState {
  std::string name{};
  std::vector<Vec3> positions{};                   ///< m
  std::vector<std::array<float, 3>> velocities{};  ///< m/s
  std::vector<Triangle> triangles{};
  Vec3 momentum{};                              ///< kg m/s, of the whole cloth or soft body
  std::vector<TriangleUvs> uvs{};               ///< For each triangle, if its file has any
  std::vector<std::array<float, 3>> normals{};  ///< Outwards, at each vertex of a liquid's surface
};

}  // namespace myriad
