#include "io/scene/read_view.hpp"

#include <fmt/format.h>
#include <utility>

namespace myriad::io {
namespace {

std::vector<Field> pair_of(const Field& field, std::string_view form) {
  std::vector<Field> both = field.list();
  if (both.size() != 2) field.fail(fmt::format("must be 2 numbers, {}, but has {}", form, both.size()));
  return both;
}

std::uint32_t count_up_to(const Field& field, std::uint32_t most) {
  const std::int64_t count = field.integer();
  if (count < 1 || std::cmp_greater(count, most))
    field.fail(fmt::format("must be from 1 to {}, but is {}", most, count));
  return static_cast<std::uint32_t>(count);
}

Style read_style(const Field& table) {
  Style style;
  if (const auto field = table.find("colour")) {
    style.colour = static_cast<Colouring>(field->choice({"speed", "pressure", "age"}));
    style.surface = style.colour == Colouring::age;  // A surface would hide the colours that were asked for.
  }
  if (const auto field = table.find("range")) {
    const std::vector<Field> ends = pair_of(*field, "[low, high]");
    style.range = {ends[0].number(), ends[1].number()};
  }
  if (const auto field = table.find("supersampling"))
    style.supersampling = static_cast<int>(count_up_to(*field, 4));
  for (const auto& [key, flag] : {std::pair{"surface", &Style::surface},
                                  {"legend", &Style::legend},
                                  {"shadows", &Style::shadows},
                                  {"outline", &Style::outline},
                                  {"chunks", &Style::chunks},
                                  {"culling", &Style::culling}})
    if (const auto field = table.find(key)) style.*flag = field->flag();
  return style;
}

}  // namespace

View read_view(const Field& table) {
  View view{.style = read_style(table)};
  if (const auto field = table.find("eye")) view.eye = field->vector();
  if (const auto field = table.find("target")) view.target = field->vector();
  if (const auto field = table.find("field_of_view")) view.field_of_view = field->number();
  if (const auto field = table.find("size")) {
    const std::vector<Field> sides = pair_of(*field, "[width, height]");
    view.size = {count_up_to(sides[0], max_picture_side), count_up_to(sides[1], max_picture_side)};
  }
  return view;
}

}  // namespace myriad::io
