#include "gpu/shader.hpp"

#include <format>
#include <ranges>
#include <set>

#include "myriad/error.hpp"

namespace myriad::gpu {
namespace {

std::string_view between(std::string_view line, char opening, char closing) {
  line.remove_prefix(line.find(opening) + 1);
  return line.substr(0, line.find(closing));
}

ShaderSlot parse_slot(std::string_view line) {
  const std::string_view space = between(line, '<', '>');
  std::string_view name = between(line, '>', ':');
  while (name.starts_with(' ')) name.remove_prefix(1);
  if (space == "uniform") return {std::string(name), Access::uniform};
  return {std::string(name), space.ends_with("read_write") ? Access::read_write : Access::read};
}

void paste(std::string_view file, const ShaderFiles& files, std::set<std::string_view>& pasted,
           ShaderText& text) {
  if (!pasted.insert(file).second) return;
  const auto found = files.find(file);
  if (found == files.end()) throw GpuError(std::format("there is no shader file \"{}\"", file));
  for (const auto letters : std::views::split(found->second, '\n')) {
    const std::string_view line(letters.begin(), letters.end());
    if (line.starts_with("#include")) {
      paste(between(line, '"', '"'), files, pasted, text);
      continue;
    }
    if (line.starts_with("var<storage") || line.starts_with("var<uniform")) {
      text.wgsl += std::format("@group(0) @binding({}) ", text.slots.size());
      text.slots.push_back(parse_slot(line));
    }
    text.wgsl.append(line).push_back('\n');
  }
}

}  // namespace

std::string declare_constant(std::string_view name, bool value) {
  return std::format("const {} = {};\n", name, value);
}

std::string declare_constant(std::string_view name, std::uint32_t value) {
  return std::format("const {} = {}u;\n", name, value);
}

ShaderText compose(const Shader& shader, const ShaderFiles& files) {
  ShaderText text{declare_constant("WORKGROUP_SIZE", shader.workgroup_size) + shader.declarations, {}};
  std::set<std::string_view> pasted;
  paste(shader.file, files, pasted, text);
  return text;
}

}  // namespace myriad::gpu
