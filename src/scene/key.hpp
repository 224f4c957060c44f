#pragma once
// What a row of the key table is made of. The rows themselves are in key_table.cpp.

#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "myriad/scene.hpp"

namespace myriad::scene {

// The magnitudes are such that the solvers' squares and products stay within f32.
inline constexpr double max_magnitude = 1e9;
inline constexpr double min_length = 1e-9;
inline constexpr double max_speed = 1e4;  // m/s
// Of one source. With 512 sources, a double still holds every id.
inline constexpr double max_particles = 0x1p44;

struct Table;

/// The words that a key takes. Those of an enumeration are in the order of its values.
using Choices = std::span<const std::string_view>;

inline constexpr std::array<std::string_view, 5> format_words{"ply", "vtk", "png", "mp4", "usd"};
inline constexpr std::array<std::string_view, 3> field_words{"velocity", "density", "pressure"};
/// The domain's sides by axis, with the least side first.
inline constexpr std::array<std::string_view, 6> side_words{"x_min", "x_max", "y_min",
                                                            "y_max", "z_min", "z_max"};

/// The keys of a BoxGauge, by its kind.
inline constexpr std::array<std::string_view, 4> gauge_words{"volume_in", "energy_in", "flow_through",
                                                             "volume_through"};

inline constexpr std::string_view only_for_shaped_emitters =
    "is only for an emitter that has a shape, such as a box or a mesh, in place of center and radius";

/// An enumeration, whose value is the index of a word.
struct Choice {
  std::uint8_t* index;
  Choices words;
};

/// The table, or the list of tables, that a key holds.
struct MYRIAD_INTERNAL_API Nested {
  enum class Count : std::uint8_t { one, optional, list };

  Count count;
  void* holder;
  std::size_t size;
  Table (*entry)(void* holder, std::size_t index);
  Table (*blank)();
  std::string_view heading{};  ///< Default: that of the entries' type
  std::size_t limit = 1;

  /// An index that equals the size adds an entry to the holder.
  Table at(std::size_t index) const;
  /// The table of an entry that has every key at its default.
  Table defaults() const;
};

/// A box, a sphere or a mesh, with the keys that place it.
struct ShapeKeys {
  Shape* shape;
  std::shared_ptr<const Points>* points = nullptr;  ///< Set if points may take the shape's place
  bool is_collider = false;                         ///< Whether `animation` and `height_map` apply
};

/// A shape that may be left out, and whose mesh plays its animation.
struct EmitterShapeKeys {
  std::optional<Shape>* shape;
};

struct ClothShapeKeys {
  std::variant<Sheet, Shape>* shape;
};

/// The keys that say what a probe measures.
struct MeasureKeys {
  Probe* probe;
};

/// A number, or the name of a table.
struct DischargeKey {
  Inlet* inlet;
};

/// One of a group of keys that share a member. The first row of the group holds that member.
struct Grouped {};

struct OpenSides {
  Domain* domain;
};

struct SlidingSides {
  Domain* domain;
};

struct FieldList {
  FrameFields* fields;
};

struct FormatList {
  std::vector<FrameFormat>* formats;
};

using AxisSet = std::array<bool, 3>;
using Interval = std::array<double, 2>;
using PictureSize = std::array<std::uint32_t, 2>;

/// Where a key's value is kept. The type decides how the value is read, checked and stored in a checkpoint.
using Member =
    std::variant<bool*, int*, std::uint64_t*, double*, std::optional<double>*, Vec3*, std::optional<Vec3>*,
                 std::string*, AxisSet*, std::optional<Interval>*, std::optional<PictureSize>*,
                 std::optional<Wgsl>*, std::vector<Keyframe>*, std::vector<AccelerationRow>*,
                 std::vector<SpeedRow>*, std::vector<std::string>*, std::vector<std::uint32_t>*, DischargeKey,
                 Choice, Nested, ShapeKeys, EmitterShapeKeys, ClothShapeKeys, MeasureKeys, Grouped, OpenSides,
                 SlidingSides, FieldList, FormatList>;

/// The values that a number or a vector may have.
struct Range {
  enum class Kind : std::uint8_t {
    closed,    ///< A number from `low` to `high`, or a vector within max_magnitude along the scene's axes
    positive,  ///< A number above 0 and at most `high`
    velocity,  ///< A vector no longer than max_speed
    rotation,  ///< Angles or their rates, which in two dimensions are about y alone
    spatial,   ///< A vector whose y counts in two dimensions too
  };

  Kind kind = Kind::closed;
  double low = -max_magnitude;
  double high = max_magnitude;
};

namespace trait {

inline constexpr unsigned required = 1U << 0U;
/// A resumed run may change the key. Every other key must keep its value.
inline constexpr unsigned free_on_resume = 1U << 1U;
/// Only the SPH solver uses the key.
inline constexpr unsigned sph_only = 1U << 2U;
/// One number may stand for all three components of the vector.
inline constexpr unsigned uniform = 1U << 3U;
/// A checkpoint stores the value even when it is the default.
inline constexpr unsigned always_stored = 1U << 4U;
/// A checkpoint stores the nested table's `min`, `max` and `to` as one value.
inline constexpr unsigned stored_as_box = 1U << 5U;
/// The SPH solver refuses the key.
inline constexpr unsigned flip_only = 1U << 6U;

}  // namespace trait

struct Key {
  std::string_view name;
  Member member;
  Range range{};
  unsigned traits = 0;
  /// Why the values of the rows above leave no room for this key. It is empty if they do leave room.
  std::string_view ruled_out{};
  bool (*checked_if)(const Scene&) = nullptr;   ///< Default: the range is always checked
  bool (*compared_if)(const Scene&) = nullptr;  ///< Default: the traits alone decide
  bool is_default = false;                      ///< Set by mark_defaults

  bool has(unsigned wanted) const { return (traits & wanted) != 0; }
};

/// The keys of one table of a scene file, bound to the members of one object.
struct Table {
  std::string_view heading;  ///< As messages and the manual show it
  std::vector<Key> keys;
  std::string_view shorthand{};  ///< The key whose text may be given in place of the whole table
  void* object = nullptr;
  /// Makes the table anew, since a row may depend on values that have been read since.
  Table (*rebind)(void* object) = nullptr;
};

/// Marks the keys that hold one value, and have the same one in `defaults`.
void mark_defaults(Table& table, const Table& defaults);

/// "fluid.spacing"
MYRIAD_INTERNAL_API std::string member_key(const std::string& table, std::string_view name);
/// "colliders[2]"
MYRIAD_INTERNAL_API std::string element_key(const std::string& list, std::size_t index);
/// The full key of an entry of `nested`, whose own key is `key`.
MYRIAD_INTERNAL_API std::string entry_key(const std::string& key, const Nested& nested, std::size_t index);

}  // namespace myriad::scene
