#include "compute/codec.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <bit>
#include <span>

#include "myriad/error.hpp"

namespace myriad::compute {
namespace {

// WGSL's alignment of the type, or 0 if WGSL would lay it out differently.
std::size_t native_alignment(const Type& type) {
  if (type.members.empty()) return type.kind == Type::Kind::scalar ? 4 : 0;
  if (type.kind == Type::Kind::array)
    return is_native(type.members[0]) ? native_alignment(type.members[0]) : 0;
  std::size_t alignment = 1;
  for (const Type& member : type.members) {
    const std::size_t needed = native_alignment(member);
    if (needed == 0 || member.offset % needed != 0) return 0;
    alignment = std::max(alignment, needed);
  }
  if (type.kind == Type::Kind::record) return type.bytes % alignment == 0 ? alignment : 0;
  const std::size_t used = 4 * type.members.size();
  return type.members.back().offset + 4 == used && type.bytes <= std::bit_ceil(used) ? std::bit_ceil(used)
                                                                                     : 0;
}

std::string declare_struct(const std::string& name, std::span<const Type> members, std::size_t bytes,
                           bool at_offsets) {
  std::string text = fmt::format("struct {} {{\n", name);
  for (std::size_t index = 0; index < members.size(); ++index) {
    const std::size_t end = index + 1 < members.size() ? members[index + 1].offset : bytes;
    if (at_offsets) text += fmt::format("  @size({})", end - members[index].offset);
    text += fmt::format("  {}: {},\n", members[index].field, members[index].name);
  }
  return text + "}\n";
}

void collect_leaves(const Type& type, const std::string& way, std::size_t start, std::vector<Type>& leaves) {
  if (type.members.empty()) {
    leaves.push_back(type);
    leaves.back().field = way;
    leaves.back().offset = start;
  } else if (type.kind == Type::Kind::array) {
    const Type& element = type.members[0];
    for (std::size_t index = 0; index < type.bytes / element.bytes; ++index)
      collect_leaves(element, fmt::format("{}[{}]", way, index), start + index * element.bytes, leaves);
  } else {
    for (const Type& member : type.members)
      collect_leaves(member, way + '.' + member.field, start + member.offset, leaves);
  }
}

/// A stored struct whose members are named by their offsets, and the statements that fill and empty it.
struct FlatCodec {
  std::vector<Type> members;
  std::string decode;
  std::string encode;

  std::string member_at(std::size_t offset, const std::string& type) {
    if (members.empty() || members.back().offset != offset)
      members.push_back({.name = type, .field = fmt::format("at{}", offset), .offset = offset});
    return "stored." + members.back().field;
  }

  void add_whole(const Type& leaf) {
    const bool half = leaf.kind == Type::Kind::half;
    const std::string member = member_at(leaf.offset, half ? "f16" : leaf.name);
    const std::string value = "item" + leaf.field;
    decode += fmt::format("  {} = {}({});\n", value, leaf.name, member);
    encode +=
        fmt::format("  {} = {};\n", member, half ? fmt::format("f16(myriad_clamp_half({}))", value) : value);
  }

  void add_bits(const Type& leaf) {
    const std::string word = member_at(leaf.offset / 4 * 4, "u32");
    const std::string place = fmt::format("{}u, {}u", 8 * (leaf.offset % 4), 8 * leaf.bytes);
    const std::string value = "item" + leaf.field;
    std::string code = fmt::format("pack2x16float(vec2f(myriad_clamp_half({}), 0.0))", value);
    if (leaf.kind == Type::Kind::half) {
      decode += fmt::format("  {} = unpack2x16float(extractBits({}, {})).x;\n", value, word, place);
    } else {
      const std::string scale = fmt::format("MyriadScale({:e}f, {:e}f, {}.0)", leaf.middle, leaf.step,
                                            (1U << (8 * leaf.bytes - 1)) - 1);
      decode += fmt::format("  {} = myriad_from_fixed({}, f32(extractBits(bitcast<i32>({}), {})));\n", value,
                            scale, word, place);
      code = leaf.rounding == Rounding::nearest
                 ? fmt::format("myriad_round_nearest({}, {})", scale, value)
                 : fmt::format("myriad_round_at_random({}, {}, dither + {}u)", scale, value, leaf.offset);
    }
    encode += fmt::format("  {0} = insertBits({0}, {1}, {2});\n", word, code, place);
  }
};

}  // namespace

bool is_native(const Type& type) {
  const auto alignment = native_alignment(type);
  return alignment != 0 && type.bytes % alignment == 0;
}

std::vector<Type> leaves_of(const Type& type) {
  std::vector<Type> leaves;
  collect_leaves(type, "", 0, leaves);
  return leaves;
}

std::string declare_native_record(const Type& record) {
  if (!is_native(record)) throw Error(fmt::format("record {} breaks WGSL's alignment", record.name));
  std::string text = declare_struct(record.name, record.members, record.bytes, true);
  constexpr std::string_view atomic = "atomic<u32>";
  std::vector<Type> plain = record.members;
  for (Type& member : plain)
    if (const std::size_t at = member.name.find(atomic); at != std::string::npos)
      member.name.replace(at, atomic.size(), "u32");
  if (plain != record.members) text += declare_struct(record.name + "View", plain, record.bytes, true);
  return text;
}

void Structs::add(const Type& type) {
  for (const Type& member : type.members) add(member);
  if (type.kind != Type::Kind::record) return;
  const Type* known = records_.try_emplace(type.name, &type).first->second;
  if (known->members != type.members || known->bytes != type.bytes)
    throw InputError(fmt::format("two different records are named {}", type.name));
}

std::string Structs::wgsl() const {
  std::string text;
  for (const auto& [name, record] : records_)
    text += declare_struct(name, record->members, record->bytes, is_native(*record));
  return text;
}

std::string declare_codec(const std::string& prefix, const Type& type, Storage storage) {
  const std::string decode = fmt::format("fn {0}decode(stored: {0}Stored) -> {1} {{\n", prefix, type.name);
  const std::string encode =
      fmt::format("fn {0}encode(item: {1}, dither: u32) -> {0}Stored {{\n", prefix, type.name);
  if (storage != Storage::words && is_native(type)) {
    return fmt::format("alias {}Stored = {};\n{}  return stored;\n}}\n{}  return item;\n}}\n", prefix,
                       type.name, decode, encode);
  }
  const std::vector<Type> leaves = leaves_of(type);
  FlatCodec codec;
  for (const Type& leaf : leaves) {
    const auto is_fixed_in_word = [&](const Type& other) {
      return other.kind == Type::Kind::fixed && other.offset / 4 == leaf.offset / 4;
    };
    const bool whole = leaf.kind == Type::Kind::scalar ||
                       (storage == Storage::halves && std::ranges::none_of(leaves, is_fixed_in_word));
    whole ? codec.add_whole(leaf) : codec.add_bits(leaf);
  }
  return declare_struct(prefix + "Stored", codec.members, (type.bytes + 3) / 4 * 4, true) +
         fmt::format("{}  var item = {}();\n{}  return item;\n}}\n", decode, type.name, codec.decode) +
         fmt::format("{}  var stored = {}Stored();\n{}  return stored;\n}}\n", encode, prefix, codec.encode);
}

}  // namespace myriad::compute
