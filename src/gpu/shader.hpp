#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "myriad/export.hpp"
#include "myriad/wgsl.hpp"

namespace myriad::gpu {

/// How a user's text joins a shader.
struct UserRole {
  std::string_view signature;   ///< Of the function that the shader calls: "fn each(item: Item)"
  bool may_take_names = false;  ///< Whether it may declare a name that the shader declares too

  auto operator<=>(const UserRole&) const = default;
};

/// One variant of a WGSL file. These are added to the language, each at the start of a line:
///   #include "folder/file.wgsl"   pastes a file, once at most;
///   #if NAME, #else, #end         keep the lines for which a declared constant is true;
///   #for k NAME, #end             repeat lines with `const k` from 0 to NAME - 1. wgpu unrolls no loop;
///   var<storage>, var<uniform>    are given binding numbers, and bound by name;
///   var<table>, var<table, write> likewise, for the tables of "gpu/table.wgsl";
///   var<plane>, var<plane, write> likewise, for textures of two words a pixel;
///   var<volume> NAME: FORMAT;     likewise, for a Volume; also with `write`, or `read_write` for one word;
///   var<volume> NAME: wide;       has four words, by load_NAME or store_NAME. If HALVES_WIDE_VOLUMES is
///                                 true, the last two lie in a volume of their own; see second_half;
///   @dynamic var<...>             is such a binding whose offset is given with each dispatch.
struct Shader {
  std::string file;            ///< Path below src/
  std::string declarations{};  ///< Records and constants
  std::uint32_t workgroup_size = 128;
  std::optional<Wgsl> user{};  ///< Follows the file. Of the additions it has only #include
  UserRole user_role{};

  auto operator<=>(const Shader&) const = default;
};

/// The name to which the second half of a wide volume is bound.
inline std::string second_half(std::string_view name) {
  return std::string(name) + "_zw";
}

std::string declare_constant(std::string_view name, bool value);
std::string declare_constant(std::string_view name, std::uint32_t value);

enum class Access : std::uint8_t {
  uniform,
  read,
  read_write,
  read_table,
  write_table,
  read_plane,
  write_plane,
  read_volume,
  write_volume,
  read_write_volume
};

enum class TexelFormat : std::uint8_t { r32float, r32uint, rg32uint, rgba32uint };

struct ShaderSlot {
  std::string name;
  Access access;
  bool dynamic;
  TexelFormat format{};  ///< Of a volume
};

/// Plain WGSL, and its bindings in the order of their numbers.
struct ShaderText {
  std::string wgsl;
  std::vector<ShaderSlot> slots;
};

using ShaderFiles = std::map<std::string_view, std::string_view>;

/// Every .wgsl file of the library, as it was at build time.
MYRIAD_INTERNAL_API const ShaderFiles& embedded_shaders();

/// A user's text comes last, line for line.
ShaderText compose(const Shader& shader, const ShaderFiles& files = embedded_shaders());

}  // namespace myriad::gpu
