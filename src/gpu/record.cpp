#include "gpu/record.hpp"

#include <format>

#include "myriad/error.hpp"

namespace myriad::gpu {

RecordLayout& RecordLayout::named(std::string_view name) {
  name_ = name;
  return *this;
}

RecordLayout& RecordLayout::add(std::string_view name, std::string type, const void* member) {
  const std::ptrdiff_t offset = static_cast<const std::byte*>(member) - static_cast<const std::byte*>(start_);
  if (fields_.empty() ? offset != 0 : offset <= fields_.back().offset || offset >= bytes_) {
    throw Error(std::format("record {} names its field \"{}\" out of order", name_, name));
  }
  fields_.push_back({std::string(name), std::move(type), offset});
  return *this;
}

std::string RecordLayout::wgsl() const {
  std::string members;
  std::string view_members;
  for (std::size_t index = 0; index < fields_.size(); ++index) {
    const Field& field = fields_[index];
    const std::ptrdiff_t end = index + 1 < fields_.size() ? fields_[index + 1].offset : bytes_;
    const std::string start = std::format("  @size({}) {}: ", end - field.offset, field.name);
    members += start + field.type + ",\n";
    view_members += start + (field.type == "atomic<u32>" ? "u32" : field.type) + ",\n";
  }
  std::string text = std::format("struct {} {{\n{}}}\n", name_, members);
  if (view_members != members) text += std::format("struct {}View {{\n{}}}\n", name_, view_members);
  return text;
}

}  // namespace myriad::gpu
