#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace myriad::gpu {

/// One variant of a WGSL file. Two things are added to the language:
///   #include "folder/file.wgsl"   pastes a file, once at most;
///   var<storage> and var<uniform> at the start of a line are given binding numbers, and bound by name.
struct Shader {
  std::string file;            ///< Path below src/
  std::string declarations{};  ///< Records and constants
  std::uint32_t workgroup_size = 128;

  auto operator<=>(const Shader&) const = default;
};

std::string declare_constant(std::string_view name, bool value);
std::string declare_constant(std::string_view name, std::uint32_t value);

enum class Access : std::uint8_t { uniform, read, read_write };

struct ShaderSlot {
  std::string name;
  Access access;
};

/// Plain WGSL, and its bindings in the order of their numbers.
struct ShaderText {
  std::string wgsl;
  std::vector<ShaderSlot> slots;
};

using ShaderFiles = std::map<std::string_view, std::string_view>;

/// Every .wgsl file of the library, as it was at build time.
const ShaderFiles& embedded_shaders();

ShaderText compose(const Shader& shader, const ShaderFiles& files = embedded_shaders());

}  // namespace myriad::gpu
