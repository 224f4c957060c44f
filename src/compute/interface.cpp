#include "compute/interface.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <bit>
#include <functional>

#include "compute/codec.hpp"

namespace myriad::compute {
namespace {

using Kind = Argument::Kind;

constexpr int max_dynamic_bindings = 4;  // WebGPU's default; further windows get static offsets.

/// Writes the bindings and functions of one array.
class Accessors {
 public:
  Accessors(const Parameter& parameter, std::ptrdiff_t number)
      : parameter_(&parameter),
        number_(number),
        argument_(parameter.argument),
        codec_(fmt::format("myriad_{}_", argument_->name)),
        type_(argument_->type->name) {}

  std::string bindings(Storage storage, bool dynamic) const {
    std::string text = declare_codec(codec_, *argument_->type, storage);
    for (std::uint64_t slot = 0; slot < parameter_->slots(); ++slot) {
      text += fmt::format("{}var<storage, {}> {}: array<{}>;\n", dynamic ? "@dynamic " : "",
                          argument_->access == Access::read ? "read" : "read_write",
                          parameter_->binding_name(slot),
                          argument_->access == Access::atomic ? "atomic<" + type_ + '>' : codec_ + "Stored");
    }
    return text;
  }

  std::string functions() const {
    if (argument_->kind == Kind::append) return size(codec_) + store(codec_) + append();
    if (argument_->kind == Kind::consume) return size(codec_) + load(codec_) + consume();
    const std::string name = argument_->name + '_';
    const std::string text = argument_->kind == Kind::routed ? size(name) : "";
    if (argument_->access == Access::atomic) return text + atomics(name);
    return text + load(name) + (argument_->access == Access::read ? "" : store(name));
  }

 private:
  // Runs `statement`, in which $ is the stored item, if index `i` is within reach.
  std::string on_item(std::string_view statement) const {
    const auto in_slot = [&](std::uint64_t slot, std::string_view bound) {
      std::string text(statement);
      text.replace(text.find('$'), 1, parameter_->binding_name(slot) + "[myriad_at]");
      return fmt::format("if (myriad_at < {}) {{ {} }}", bound, text);
    };
    if (argument_->kind == Kind::window)
      return fmt::format("  let myriad_at = i - myriad_window.first;\n  {} else {{ myriad_miss({}u, i); }}\n",
                         in_slot(0, "myriad_window.count"), number_);
    const std::uint64_t size = parameter_->items->window_size();
    if (parameter_->slots() == 1) return "  let myriad_at = i;\n  " + in_slot(0, length_of(0)) + '\n';
    std::string text =
        fmt::format("  let myriad_at = i & {}u;\n  switch (i >> {}u) {{\n", size - 1, std::countr_zero(size));
    for (std::uint64_t slot = 0; slot < parameter_->slots(); ++slot)
      text += fmt::format("    case {}u: {{ {} }}\n", slot, in_slot(slot, length_of(slot)));
    return text + "    default: {}\n  }\n";
  }

  std::string length_of(std::uint64_t slot) const {
    if (slot + 1 < parameter_->slots()) return fmt::format("{}u", parameter_->items->window_size());
    return fmt::format("arrayLength(&{})", parameter_->binding_name(slot));
  }

  std::string size(const std::string& prefix) const {
    std::string sum = "0u";
    for (std::uint64_t slot = 0; slot < parameter_->slots(); ++slot) sum += " + " + length_of(slot);
    return fmt::format("fn {}size() -> u32 {{\n  return {};\n}}\n", prefix, sum);
  }

  std::string load(const std::string& prefix) const {
    return fmt::format(
        "fn {0}load(i: u32) -> {1} {{\n  var stored = {2}Stored();\n{3}  return {2}decode(stored);\n}}\n",
        prefix, type_, codec_, on_item("stored = $;"));
  }

  std::string store(const std::string& prefix) const {
    return fmt::format(
        "fn {}store(i: u32, item: {}) {{\n  let stored = {}encode(item, random_key(myriad_window.salt + {}u, "
        "i));\n{}}}\n",
        prefix, type_, codec_, name_number(), on_item("$ = stored;"));
  }

  // Keeps two arrays from rounding alike.
  std::uint32_t name_number() const {
    std::uint32_t number = 0;
    for (const char letter : argument_->name) number = 31 * number + static_cast<std::uint32_t>(letter);
    return number;
  }

  std::string atomics(const std::string& prefix) const {
    std::string text = fmt::format("fn {0}load(i: u32) -> {1} {{\n{2}  return {1}();\n}}\n", prefix, type_,
                                   on_item("return atomicLoad(&$);"));
    text += fmt::format("fn {}store(i: u32, item: {}) {{\n{}}}\n", prefix, type_,
                        on_item("atomicStore(&$, item);"));
    for (const auto& [name, builtin] :
         {std::pair{"add", "Add"}, {"min", "Min"}, {"max", "Max"}, {"or", "Or"}, {"exchange", "Exchange"}}) {
      text += fmt::format("fn {0}{1}(i: u32, item: {2}) -> {2} {{\n{3}  return {2}();\n}}\n", prefix, name,
                          type_, on_item(fmt::format("return atomic{}(&$, item);", builtin)));
    }
    return text;
  }

  // A claim that fails is taken back. No claim can succeed after that, since all go the same way.
  std::string append() const {
    return fmt::format(R"(var<storage, read_write> {3}: MyriadListCounters;
fn {0}_append(item: {1}) -> bool {{
  let i = atomicAdd(&{3}.count, 1u);
  if (i < {2}size()) {{
    {2}store(i, item);
    return true;
  }}
  atomicSub(&{3}.count, 1u);
  atomicAdd(&{3}.overflow, 1u);
  return false;
}}
)",
                       argument_->name, type_, codec_, parameter_->state_binding_name());
  }

  std::string consume() const {
    return fmt::format(R"(var<storage, read_write> {3}: MyriadListCounters;
struct {2}Consumed {{
  found: bool,
  item: {1},
}}
fn {0}_consume() -> {2}Consumed {{
  let i = atomicSub(&{3}.count, 1u) - 1u;
  if (i >= {2}size()) {{
    atomicAdd(&{3}.count, 1u);
  }}
  return {2}Consumed(i < {2}size(), {2}load(i));
}}
)",
                       argument_->name, type_, codec_, parameter_->state_binding_name());
  }

  const Parameter* parameter_;
  std::ptrdiff_t number_;  ///< Among the arguments
  const Argument* argument_;
  std::string codec_;
  std::string type_;
};

// A uniform has stricter rules than storage for arrays and nested structs.
bool suits_uniform(const Type& type) {
  const auto is_flat = [](const Type& member) {
    return member.kind != Type::Kind::array && member.kind != Type::Kind::record;
  };
  return is_native(type) && type.kind != Type::Kind::array && std::ranges::all_of(type.members, is_flat);
}

}  // namespace

std::uint64_t Parameter::slots() const {
  if (items == nullptr) return 0;
  return argument->kind == Kind::window ? 1 : gpu::divide_rounding_up(items->size(), items->window_size());
}

std::string Parameter::binding_name(std::uint64_t slot) const {
  if (items == nullptr && suits_uniform(*argument->type)) return argument->name;
  return fmt::format("myriad_{}_{}", argument->name, slot);
}

std::string Parameter::state_binding_name() const {
  return fmt::format("myriad_{}_state", argument->name);
}

std::string declare_interface(std::span<const Parameter> parameters, bool native_halves) {
  Structs structs;
  std::string text;
  std::string decodings;
  int windows = 0;
  for (const Parameter& parameter : parameters) {
    const Argument& argument = *parameter.argument;
    structs.add(*argument.type);
    if (parameter.items != nullptr) {
      const Accessors accessors(parameter, &parameter - parameters.data());
      const bool dynamic = argument.kind == Kind::window && ++windows <= max_dynamic_bindings;
      text += accessors.bindings(native_halves ? Storage::halves : Storage::packed, dynamic) +
              accessors.functions();
    } else if (suits_uniform(*argument.type)) {
      text += fmt::format("var<uniform> {}: {};\n", argument.name, argument.type->name);
    } else {
      const std::string codec = fmt::format("myriad_{}_", argument.name);
      text += declare_codec(codec, *argument.type, Storage::words);
      text += fmt::format("var<uniform> {}: {}Stored;\nvar<private> {}: {};\n", parameter.binding_name(),
                          codec, argument.name, argument.type->name);
      decodings += fmt::format("  {} = {}decode({});\n", argument.name, codec, parameter.binding_name());
    }
  }
  return (text.find(": f16,") != std::string::npos ? "enable f16;\n" : "") + structs.wgsl() + text +
         "var<private> myriad_own_index: u32;\nfn myriad_begin(index: u32) {\n  myriad_own_index = index;\n" +
         decodings + "}\n";
}

}  // namespace myriad::compute
