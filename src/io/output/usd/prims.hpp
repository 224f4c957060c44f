#pragma once
// Which prims a scene's stage has, and where they lie in it.

#include <optional>
#include <string>
#include <vector>

#include "myriad/renderer.hpp"

namespace myriad::io::usd {

inline constexpr std::string_view fluid_prim = "/World/Fluid";
inline constexpr std::string_view plain_prim = "/World/Particles";
inline constexpr std::string_view whitewater_prim = "/World/Whitewater";

/// How a solid is stored.
enum class Form : std::uint8_t {
  fixed_mesh,
  moving_mesh,     ///< Its points are in each frame
  deforming_mesh,  ///< So are its normals
  curve,
  instance,   ///< Of a shape, with its transform in each frame
  instancer,  ///< The copies of a repeated body
};

/// The list that holds a solid's state; see SolidStates.
enum class Source : std::uint8_t { none, deformables, ropes, rigid_surfaces, bodies };

struct SolidPrim {
  std::string_view group;
  std::string label{};  ///< Its name in the scene
  std::string name{};
  Form form = Form::fixed_mesh;
  Sight::Kind kind = Sight::Kind::collider;  ///< With `number`, this gives its colour
  std::size_t number = 0;
  Source source = Source::none;
  std::size_t index = 0;  ///< In that list
  std::size_t copies = 1;
  double radius = 0;                   ///< m, of a rope, or of a shape about its pivot
  std::size_t shape = 0;               ///< Of an instance or an instancer: the first solid with the same one
  std::vector<std::uint32_t> welds{};  ///< Of a deforming mesh
  bool tears = false;                  ///< Whether it may lose faces
  bool has_uvs = false;                ///< Set only if it tears

  std::string path() const;
  bool is_instanced() const { return form == Form::instance || form == Form::instancer; }
};

struct LiquidPrim {
  std::string_view group;  ///< Empty for a scene's only liquid
  std::string label;       ///< Its name in the scene, if it is in a group
  std::string name;
  std::optional<Vec3> colour;  ///< sRGB

  std::string path() const;
};

/// In the order of scene::meshed_liquids, or none if the stage has no mesh of them.
std::vector<LiquidPrim> liquid_prims(const Scene& scene);

/// How the fluid's particles are drawn. Those of a liquid would stick out of its mesh, and so are not.
struct FluidLook {
  bool is_visible = true;
  std::optional<Vec3> colour{};  ///< sRGB, if all that are drawn have one material
  /// By material, where the particles differ in it, and otherwise empty.
  std::vector<float> widths{};
  std::vector<std::array<float, 3>> colours{};  ///< Linear
};

struct Prims {
  /// The shapes are left to add_shapes().
  explicit Prims(const Scene& scene);

  Vec3 origin{};  ///< m, from which all points count
  std::vector<LiquidPrim> liquids;
  bool has_material_field = false;
  FluidLook fluid_look;
  /// m, of the particles of each kind that the stage holds
  std::optional<double> fluid_width, plain_width, whitewater_width;
  /// The colliders, the bodies, and then the rest. Those of a group are neighbours.
  std::vector<SolidPrim> solids;

  /// The prim that is instanced by `solids[index]` and by those with the same shape.
  std::string shape_name(std::size_t index) const;
};

/// What a world tells of its solids at one time. A list that no prim has as its source may be empty.
struct SolidStates {
  std::vector<SurfaceState> deformables{};
  std::vector<RopeState> ropes{};
  std::vector<SurfaceState> rigid_surfaces{};
  std::vector<BodyState> bodies{};
};

/// USD's points are floats, so a domain that lies too far out for them is moved to the origin.
Vec3 origin_of(const Scene& scene);

}  // namespace myriad::io::usd
