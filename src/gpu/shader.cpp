#include "gpu/shader.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <array>
#include <charconv>
#include <ranges>
#include <set>
#include <span>

#include "gpu/user_wgsl.hpp"
#include "myriad/error.hpp"

namespace myriad::gpu {
namespace {

using Lines = std::span<const std::string_view>;

std::string_view between(std::string_view line, char opening, char closing) {
  line.remove_prefix(line.find(opening) + 1);
  return line.substr(0, line.find(closing));
}

std::vector<std::string_view> split_lines(std::string_view text) {
  if (text.ends_with('\n')) text.remove_suffix(1);
  std::vector<std::string_view> lines;
  for (const auto letters : std::views::split(text, '\n')) lines.emplace_back(letters.begin(), letters.end());
  return lines;
}

// The lines before the #else or #end that closes the block which `lines` begins in.
Lines block_of(Lines lines) {
  int depth = 0;
  const auto closes = [&](std::string_view line) {
    if (line.starts_with("#if") || line.starts_with("#for")) ++depth;
    return line == "#end" ? depth-- == 0 : line == "#else" && depth == 0;
  };
  const auto end = std::ranges::find_if(lines, closes);
  if (end == lines.end()) throw GpuError("a shader lacks an #end");
  return {lines.begin(), end};
}

constexpr std::array<std::pair<std::string_view, std::string_view>, 3> stores{
    {{"store_words", "vec4u"}, {"store_ints", "vec4i"}, {"store_floats", "vec4f"}}};

std::string declare_stores(std::string_view table) {
  std::string functions;
  for (const auto& [store, type] : stores) {
    functions += fmt::format(
        "fn {0}_{1}(row: u32, value: {2}) {{ textureStore({1}, texel_of(row), row >> 21u, "
        "bitcast<vec4u>(value)); }}\n",
        store, table, type);
  }
  return functions;
}

// Turns store_words(table, ...) into store_words_table(...).
std::string with_own_stores(std::string line) {
  for (const auto& [store, type] : stores) {
    const std::size_t call = line.find(std::string(store) + '(');
    const std::size_t comma = line.find(',', call);
    if (comma == std::string::npos) continue;
    line[call + store.size()] = '_';
    line[comma] = '(';
  }
  return line;
}

std::string declare_wide_access(std::string_view name, bool writes, bool is_halved) {
  const std::string other = second_half(name);
  if (writes) {
    return fmt::format(
        "fn store_{0}(texel: vec3i, words: vec4u) {{ textureStore({0}, texel, words); {1} }}\n", name,
        is_halved ? fmt::format("textureStore({}, texel, words.zwxy);", other) : "");
  }
  return fmt::format(
      "fn load_{0}(texel: vec3i) -> vec4u {{ let words = textureLoad({0}, texel, 0); return {1}; }}\n", name,
      is_halved ? fmt::format("vec4u(words.xy, textureLoad({}, texel, 0).xy)", other) : "words");
}

class Composer {
 public:
  Composer(const Shader& shader, const ShaderFiles& files) : shader_(&shader), files_(&files) {}

  void include(std::string_view file) {
    const auto found = files_->find(file);
    if (found == files_->end()) throw GpuError(fmt::format("there is no shader file \"{}\"", file));
    if (pasted_.insert(found->first).second) paste(split_lines(found->second));
  }

  void paste(Lines lines) {
    while (!lines.empty()) {
      const std::string_view line = lines.front();
      lines = lines.subspan(1);
      if (line.starts_with("#include")) {
        include(between(line, '"', '"'));
      } else if (line.starts_with("#if")) {
        lines = paste_branch(constant_ending(line) == "true", lines);
      } else if (line.starts_with("#for")) {
        lines = paste_repeats(between(line, ' ', ' '), constant_ending(line), lines);
      } else if (line.starts_with("var<volume")) {
        paste_volume(line);
      } else {
        paste_line(line);
      }
    }
  }

  ShaderText text;

 private:
  // The value of the constant that is the line's last word.
  std::string_view constant_ending(std::string_view line) const {
    const std::string start = fmt::format("const {} =", line.substr(line.rfind(' ') + 1));
    const std::string_view declarations = shader_->declarations;
    const std::size_t found = declarations.find(start);
    if (found == std::string_view::npos) throw GpuError(fmt::format("no constant for \"{}\"", line));
    return between(declarations.substr(found + start.size()), ' ', ';');
  }

  // Both return what follows their #end.
  Lines paste_branch(bool condition, Lines lines) {
    const Lines block = block_of(lines);
    if (condition) paste(block);
    const Lines rest = lines.subspan(block.size() + 1);
    return lines[block.size()] == "#else" ? paste_branch(!condition, rest) : rest;
  }

  Lines paste_repeats(std::string_view counter, std::string_view count, Lines lines) {
    const Lines block = block_of(lines);
    std::uint32_t repeats = 0;
    std::from_chars(count.data(), count.data() + count.size(), repeats);
    for (std::uint32_t repeat = 0; repeat < repeats; ++repeat) {
      text.wgsl += "{ " + declare_constant(counter, repeat);
      paste(block);
      text.wgsl += "}\n";
    }
    return lines.subspan(block.size() + 1);
  }

  void paste_volume(std::string_view line) {
    const std::string_view name = between(line, '>', ':').substr(1);
    const std::string_view format = between(line, ':', ';').substr(1);
    const std::string_view use = between(line, '<', '>');
    if (format != "wide") {
      declare_volume(name, format, use);
      return;
    }
    const bool is_halved = constant_ending("HALVES_WIDE_VOLUMES") == "true";
    declare_volume(name, is_halved ? "rg32uint" : "rgba32uint", use);
    if (is_halved) declare_volume(second_half(name), "rg32uint", use);
    text.wgsl += declare_wide_access(name, use.ends_with("write"), is_halved);
  }

  void declare_volume(std::string_view name, std::string_view format, std::string_view use) {
    constexpr std::array<std::string_view, 4> formats{"r32float", "r32uint", "rg32uint", "rgba32uint"};
    const std::size_t found = std::ranges::find(formats, format) - formats.begin();
    if (found == formats.size()) throw GpuError(fmt::format("no such format of a volume: \"{}\"", format));
    Access access = Access::read_volume;
    std::string type = format.ends_with("float") ? "texture_3d<f32>" : "texture_3d<u32>";
    if (use.ends_with("write")) {
      access = use.ends_with("read_write") ? Access::read_write_volume : Access::write_volume;
      type = fmt::format("texture_storage_3d<{}, {}>", format, use.substr(use.find(' ') + 1));
    }
    text.wgsl += fmt::format("@group(0) @binding({}) var {}: {};\n", text.slots.size(), name, type);
    text.slots.push_back({std::string(name), access, false, static_cast<TexelFormat>(found)});
  }

  void paste_line(std::string_view line) {
    constexpr std::string_view mark = "@dynamic ";
    const bool dynamic = line.starts_with(mark);
    if (dynamic) line.remove_prefix(mark.size());
    if (line.starts_with("var<table")) {
      const bool writes = between(line, '<', '>').ends_with("write");
      const std::string_view name = between(line, '>', ';').substr(1);
      text.wgsl +=
          fmt::format("@group(0) @binding({}) var {}: {};\n", text.slots.size(), name,
                      writes ? "texture_storage_2d_array<rgba32uint, write>" : "texture_2d_array<u32>");
      text.slots.push_back({std::string(name), writes ? Access::write_table : Access::read_table, false});
      if (line.starts_with("var<table, write>")) text.wgsl += declare_stores(name);
      return;
    }
    if (line.starts_with("var<plane")) {
      const bool writes = between(line, '<', '>').ends_with("write");
      const std::string_view name = between(line, '>', ';').substr(1);
      text.wgsl += fmt::format("@group(0) @binding({}) var {}: {};\n", text.slots.size(), name,
                               writes ? "texture_storage_2d<rg32uint, write>" : "texture_2d<u32>");
      text.slots.push_back({std::string(name), writes ? Access::write_plane : Access::read_plane, false});
      return;
    }
    if (line.starts_with("var<storage") || line.starts_with("var<uniform")) {
      text.wgsl += fmt::format("@group(0) @binding({}) ", text.slots.size());
      const std::string_view space = between(line, '<', '>');
      const Access storage = space.ends_with("read_write") ? Access::read_write : Access::read;
      text.slots.push_back({std::string(between(line, '>', ':').substr(1)),
                            space == "uniform" ? Access::uniform : storage, dynamic});
    }
    text.wgsl.append(with_own_stores(std::string(line))).push_back('\n');
  }

  const Shader* shader_;
  const ShaderFiles* files_;
  std::set<std::string_view> pasted_;
};

}  // namespace

std::string declare_constant(std::string_view name, bool value) {
  return fmt::format("const {} = {};\n", name, value);
}

std::string declare_constant(std::string_view name, std::uint32_t value) {
  return fmt::format("const {} = {}u;\n", name, value);
}

ShaderText compose(const Shader& shader, const ShaderFiles& files) {
  Composer composer(shader, files);
  composer.paste(split_lines(shader.declarations));
  composer.text.wgsl += declare_constant("WORKGROUP_SIZE", shader.workgroup_size);
  composer.include(shader.file);
  if (!shader.user) return std::move(composer.text);

  const UserWgsl user(*shader.user, shader.user_role);
  for (const std::string& file : user.includes()) composer.include(file);
  composer.text.wgsl = user.appended_to(composer.text.wgsl);
  return std::move(composer.text);
}

}  // namespace myriad::gpu
