#include "io/scene/read_keys.hpp"

#include <fmt/format.h>

#include "io/scene/known_keys.hpp"
#include "io/scene/read_shape.hpp"
#include "io/scene/scene_tables.hpp"
#include "myriad/error.hpp"
#include "scene/check_values.hpp"
#include "scene/key_table.hpp"

namespace myriad::io {
namespace {

std::size_t index_among(const Field& field, scene::Choices words) {
  return field.choice({words.begin(), words.end()});
}

std::vector<Field> pair_of(const Field& field, std::string_view form) {
  std::vector<Field> both = field.list();
  if (both.size() != 2) field.fail(fmt::format("must be 2 numbers, {}, but has {}", form, both.size()));
  return both;
}

/// Reads a key that the file gives.
struct ValueReader {
  const Field* field;
  const scene::Key* key;
  Reading* reading;

  /// The range is checked before the number is narrowed to its member's type.
  std::int64_t integer_in_range(const Field& number) const {
    scene::check_integer(number.key(), number.integer(), key->range);
    return number.integer();
  }

  /// Gives the field's key to the errors of the file that it names.
  auto load(const auto& reader) const {
    const std::filesystem::path path = field->path_from(reading->folder);
    try {
      return reader(path);
    } catch (const InputError& error) {
      field->fail(error.what());
    }
  }

  void operator()(bool* flag) const { *flag = field->flag(); }
  void operator()(int* number) const { *number = static_cast<int>(integer_in_range(*field)); }
  void operator()(double* number) const { *number = field->number(); }
  void operator()(std::string* text) const { *text = field->text(); }

  void operator()(std::uint64_t* count) const {
    *count = field->count(static_cast<std::int64_t>(std::max(key->range.low, 0.0)));
  }

  void operator()(Vec3* vector) const {
    if (key->has(scene::trait::uniform) && !field->holds<Node::List>()) {
      vector->fill(field->number());
    } else {
      *vector = field->vector();
    }
  }

  void operator()(std::vector<std::string>* texts) const {
    for (const Field& text : field->list()) texts->push_back(text.text());
  }

  void operator()(std::vector<std::uint32_t>* vertices) const {
    for (const Field& vertex : field->list())
      vertices->push_back(static_cast<std::uint32_t>(integer_in_range(vertex)));
    if (vertices->empty()) field->fail("must list at least one vertex");
  }

  void operator()(scene::Interval* interval) const {
    const std::vector<Field> ends = pair_of(*field, "[low, high]");
    *interval = {ends[0].number(), ends[1].number()};
  }

  void operator()(scene::PictureSize* size) const {
    const std::vector<Field> sides = pair_of(*field, "[width, height]");
    *size = {static_cast<std::uint32_t>(integer_in_range(sides[0])),
             static_cast<std::uint32_t>(integer_in_range(sides[1]))};
  }

  void operator()(Wgsl* source) const {
    const std::string name = field->text();
    if (name.empty()) field->fail("must name a file of WGSL, but is empty");
    if (name.find('{') != std::string::npos)
      field->fail("names a file of WGSL, and does not hold the code itself");
    *source = load(load_wgsl);
  }

  void operator()(std::vector<Keyframe>* rows, const std::vector<std::string>& headings = {}) const {
    const auto named = reading->inputs->motions.find(field->text());
    if (named == reading->inputs->motions.end()) {
      *rows = load([&](const std::filesystem::path& path) { return load_motion_table(path, headings); });
      return;
    }
    if (!headings.empty()) field->fail("is not a file, so it takes no columns");
    *rows = named->second;
  }

  void operator()(std::vector<AccelerationRow>* rows) const { *rows = load(load_acceleration_table); }

  void operator()(std::vector<SpeedRow>* rows) const {
    if (field->holds<std::string>()) {
      *rows = load(load_speed_table);
      return;
    }
    if (!field->holds<Node::List>() || field->list().empty())
      field->fail(
          "must be rows of [time, speed], or the name of a table; a steady speed is that of velocity");
    for (const Field& row : field->list()) {
      const std::vector<Field> cells = pair_of(row, "[time, speed]");
      rows->push_back({cells[0].number(), cells[1].number()});
    }
  }

  void operator()(scene::DischargeKey discharge) const {
    if (field->holds<std::string>()) {
      discharge.inlet->table = load(load_discharge_table);
    } else {
      discharge.inlet->discharge = field->number();
    }
  }

  template <class Value>
  void operator()(std::optional<Value>* value) const {
    (*this)(&value->emplace());
  }

  void operator()(scene::Choice choice) const {
    *choice.index = static_cast<std::uint8_t>(index_among(*field, choice.words));
  }

  void operator()(scene::AxisSet* axes) const {
    for (const Field& axis : field->list()) axes->at(axis.choice({"x", "y", "z"})) = true;
  }

  void operator()(scene::OpenSides open) const {
    for (const Field& name : field->list()) {
      const std::size_t side = index_among(name, scene::side_words);
      (side % 2 == 0 ? open.domain->open_min : open.domain->open_max).at(side / 2) = true;
    }
  }

  void operator()(scene::SlidingSides sides) const { read_table(*field, scene::table_of(sides), *reading); }

  void operator()(scene::FieldList list) const {
    const std::array flags{&list.fields->velocity, &list.fields->density, &list.fields->pressure};
    for (bool* flag : flags) *flag = false;
    for (const Field& name : field->list()) *flags.at(index_among(name, scene::field_words)) = true;
  }

  void operator()(scene::FormatList list) const {
    list.formats->clear();
    for (const Field& name : field->list())
      list.formats->push_back(static_cast<FrameFormat>(index_among(name, scene::format_words)));
  }

  void operator()(const scene::Nested& nested) const {
    const std::vector<Field> entries =
        nested.count == scene::Nested::Count::list ? field->tables() : std::vector{*field};
    for (std::size_t index = 0; index < entries.size(); ++index)
      read_table(entries[index], nested.at(index), *reading);
  }
};

/// Reads the member of one row, from the one key or the group of keys that give it.
struct RowReader {
  const Field* owner;
  const scene::Key* key;
  Reading* reading;

  void operator()(const auto& member) const {
    const std::optional<Field> field =
        key->has(scene::trait::required) ? owner->require(key->name) : owner->find(key->name);
    if (field) ValueReader{&*field, key, reading}(member);
  }

  void operator()(std::vector<Keyframe>* rows) const {
    const std::optional<Field> columns = owner->find("columns");
    if (!columns && !owner->find(key->name)) return;
    const Field field = owner->require(key->name);
    std::vector<std::string> headings;
    if (columns) {
      for (const Field& column : columns->list()) headings.push_back(column.text());
      if (headings.size() < 2) columns->fail("must name the time and at least one other column");
    }
    ValueReader{&field, key, reading}(rows, headings);
  }

  void operator()(scene::Grouped /*member*/) const {}

  void operator()(scene::ShapeKeys keys) const {
    if (keys.points != nullptr && owner->find("points")) {
      *keys.points = read_points(*owner, *reading);
    } else if (owner->find("level")) {
      *keys.shape = read_pool(*owner, *reading);
    } else if (owner->find("height_map")) {
      *keys.shape = read_terrain(*owner, *reading);
    } else {
      *keys.shape = read_shape(*owner, *reading, keys.is_collider ? read_animation(*owner) : false);
    }
  }

  void operator()(scene::EmitterShapeKeys keys) const {
    const auto is_given = [&](std::string_view name) { return owner->find(name).has_value(); };
    if (std::ranges::any_of(Words{"box", "sphere", "cylinder", "capsule", "mesh"}, is_given)) {
      *keys.shape = read_shape(*owner, *reading, read_animation(*owner));
      return;
    }
    for (const std::string_view name : {"scale", "rotate", "translate", "animation"})
      if (is_given(name)) owner->require(name).fail(std::string(scene::only_for_shaped_emitters));
  }

  void operator()(scene::ClothShapeKeys keys) const {
    if (owner->one_of({"sheet", "box", "sphere", "cylinder", "capsule", "mesh"}) == "sheet") {
      *keys.shape = read_sheet(*owner, *reading);
    } else {
      *keys.shape = read_shape(*owner, *reading);
    }
  }

  void operator()(scene::MeasureKeys keys) const {
    Words kinds{"pressure_at", "velocity_at", "height_at"};
    kinds.insert(kinds.end(), scene::gauge_words.begin(), scene::gauge_words.end());
    const std::string_view kind = owner->one_of(kinds);
    const Field place = owner->require(kind);
    if (kind == "pressure_at") {
      keys.probe->measures = PressureAt{place.vector()};
    } else if (kind == "velocity_at") {
      keys.probe->measures = VelocityAt{place.vector()};
    } else if (kind == "height_at") {
      const bool is_y_up = reading->scene.simulation.up == UpAxis::y;
      const std::vector<double> at = place.coordinates(is_y_up ? "xz" : "xy");
      keys.probe->measures = is_y_up ? HeightAt{.x = at[0], .z = at[1]} : HeightAt{at[0], at[1]};
    } else {
      const auto number = std::ranges::find(scene::gauge_words, kind) - scene::gauge_words.begin();
      keys.probe->measures = BoxGauge{static_cast<BoxGauge::Kind>(number)};
      read_table(place, scene::table_of(std::get<BoxGauge>(keys.probe->measures).box), *reading);
    }
  }
};

}  // namespace

void read_keys(const Field& owner, const scene::Table& table, Reading& reading) {
  for (std::size_t row = 0; row < table.keys.size(); ++row) {
    const scene::Key key = table.rebind(table.object).keys[row];
    if (key.ruled_out.empty()) {
      std::visit(RowReader{&owner, &key, &reading}, key.member);
    } else if (const auto field = owner.find(key.name)) {
      field->fail(std::string(key.ruled_out));
    }
  }
}

void read_table(const Field& field, const scene::Table& table, Reading& reading) {
  if (table.shorthand.empty() || !field.holds<std::string>()) {
    require_known_keys(field, table);
    read_keys(field, table, reading);
    return;
  }
  const scene::Key& key = *std::ranges::find(table.keys, table.shorthand, &scene::Key::name);
  ValueReader{&field, &key, &reading}(std::get<std::vector<Keyframe>*>(key.member));
}

}  // namespace myriad::io
