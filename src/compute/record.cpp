#include "myriad/compute/record.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <glm/gtc/packing.hpp>

#include "gpu/wgsl_words.hpp"
#include "myriad/error.hpp"

namespace myriad::compute {

Half::Half(float value) : bits_(glm::packHalf1x16(std::clamp(value, -65504.0F, 65504.0F))) {}

Half::operator float() const {
  return glm::unpackHalf1x16(bits_);
}

RecordLayout& RecordLayout::named(std::string_view name) {
  type_.name = name;
  return *this;
}

RecordLayout& RecordLayout::add(std::string_view name, Type member, const void* address) {
  member.field = name;
  member.offset = reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(start_);
  const auto fail = [&](std::string_view cause) {
    throw InputError(fmt::format("record {}: field \"{}\" {}", type_.name, name, cause));
  };
  const std::vector<Type>& earlier = type_.members;
  if (!gpu::is_identifier(name)) fail("is no WGSL name");
  if (std::ranges::count(earlier, name, &Type::field) > 0) fail("is named twice");
  if (member.offset >= type_.bytes) fail("is not a member");
  if (earlier.empty() ? member.offset != 0 : member.offset < earlier.back().offset + earlier.back().bytes)
    fail("is out of order");
  if (member.offset % std::min<std::size_t>(member.bytes & -member.bytes, 4) != 0 && member.members.empty())
    fail("is not aligned; the struct must not be packed");
  type_.members.push_back(std::move(member));
  return *this;
}

Type RecordLayout::finish_record(std::size_t members) {
  if (!gpu::is_identifier(type_.name))
    throw InputError(fmt::format("a record's name, \"{}\", is no WGSL name; call named()", type_.name));
  if (members == 0 || type_.members.size() != members) {
    throw InputError(
        fmt::format("record {} has {} members, but describes {}", type_.name, members, type_.members.size()));
  }
  type_.kind = Type::Kind::record;
  return type_;
}

Type RecordLayout::finish_vector(std::size_t members) {
  const Type& first = type_.members.front();
  const auto is_like_first = [&](const Type& member) {
    return member.members.empty() && member.name == first.name;
  };
  if ((members != 0 && members != type_.members.size()) || !std::ranges::all_of(type_.members, is_like_first))
    throw InputError("a struct with x and y that is no vector must have describe()");
  type_.kind = Type::Kind::vector;
  type_.name = fmt::format("vec{}<{}>", type_.members.size(), first.name);
  return type_;
}

Type RecordLayout::array_of(const Type& element, std::size_t count) {
  return {
      Type::Kind::array, fmt::format("array<{}, {}>", element.name, count), element.bytes * count, {element}};
}

}  // namespace myriad::compute
