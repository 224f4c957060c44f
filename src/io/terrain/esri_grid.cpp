// An ESRI ASCII grid has a header of keys and numbers, and then its rows from north to south.
#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include <map>
#include <span>

#include "base/text_file.hpp"
#include "io/parsing/spelling.hpp"
#include "io/parsing/text.hpp"
#include "io/terrain/formats.hpp"
#include "myriad/error.hpp"

namespace myriad::io {
namespace {

class GridHeader {
 public:
  /// Takes it off the front of the text.
  explicit GridHeader(std::string_view& text) {
    const Words keys{"ncols",     "nrows",    "xllcorner", "yllcorner", "xllcenter",
                     "yllcenter", "cellsize", "dx",        "dy",        "nodata_value"};
    for (std::string_view rest = text;; text = rest) {
      const std::string key = lower_case(std::string(take_word(rest)));
      if (key.empty() || decimal_in(key)) return;
      if (std::ranges::count(keys, key) == 0)
        throw InputError(values_.empty()
                             ? "is neither a PNG nor an ESRI ASCII grid in UTF-8, which begins with ncols"
                             : fmt::format("its header has {}; expected {}", quote(key), list_words(keys)));
      const std::string_view word = take_word(rest);
      const std::optional<double> value = decimal_in(word);
      if (!value || (!std::isfinite(*value) && key != "nodata_value"))
        throw InputError(fmt::format("{} is {}, which is not a finite number", key, quote(word)));
      if (!values_.emplace(key, *value).second) throw InputError(fmt::format("its header has {} twice", key));
    }
  }

  std::size_t count(const std::string& key) const {
    const double value = require(key);
    if (value < 1 || value != std::floor(value) || value > max_height_map_cells)
      throw InputError(
          fmt::format("{} must be a whole number from 1 to {}, but is {}", key, max_height_map_cells, value));
    return static_cast<std::size_t>(value);
  }

  double cell(const std::string& axis) const {
    const std::string key = values_.contains("d" + axis) ? "d" + axis : "cellsize";
    if (require(key) <= 0) throw InputError(fmt::format("{} must be above 0, but is {}", key, require(key)));
    return require(key);
  }

  double corner(const std::string& axis) const {
    return values_.contains(axis + "llcenter") ? require(axis + "llcenter") - cell(axis) / 2
                                               : require(axis + "llcorner");
  }

  float no_data() const {
    return static_cast<float>(values_.contains("nodata_value") ? require("nodata_value") : -9999);
  }

 private:
  double require(const std::string& key) const {
    if (!values_.contains(key)) throw InputError("its header lacks " + key);
    return values_.at(key);
  }

  std::map<std::string, double> values_;
};

}  // namespace

// Lines may break anywhere, but where the first is a whole row, one of another length shows where values are
// missing.
HeightMap read_esri_grid(std::string_view text) {
  text = base::without_bom(text);
  const GridHeader header(text);
  HeightMap map{.columns = header.count("ncols"),
                .rows = header.count("nrows"),
                .corner = {header.corner("x"), header.corner("y")},
                .cell = {header.cell("x"), header.cell("y")}};
  require_map_size(static_cast<double>(map.columns), static_cast<double>(map.rows));
  const std::size_t cells = map.columns * map.rows;
  const float no_data = header.no_data();
  std::vector<float>& heights = map.heights;
  heights.reserve(std::min(cells, text.size() / 2 + 1));
  bool has_line_for_each_row = false;
  while (!text.empty()) {
    const std::size_t before = heights.size();
    std::string_view line = take_line(text);
    for (std::string_view word = take_word(line); !word.empty(); word = take_word(line)) {
      const std::optional<double> height = decimal_in(word);
      if (heights.size() == cells)
        throw InputError(
            fmt::format("has more than the {} rows of {} that its header gives", map.rows, map.columns));
      if (!height)
        throw InputError(fmt::format("row {}, column {} is {}, which is not a number",
                                     heights.size() / map.columns + 1, heights.size() % map.columns + 1,
                                     quote(word)));
      const auto value = static_cast<float>(*height);
      // Programs write the least float for no data, each with its own number of digits.
      heights.push_back(value == no_data || !(std::abs(value) < 1e30F) ? NAN : value);
    }
    const std::size_t in_line = heights.size() - before;
    if (before == 0) has_line_for_each_row = in_line == map.columns;
    if (has_line_for_each_row && in_line != 0 && in_line != map.columns)
      throw InputError(fmt::format("row {} has {} values, but ncols is {}", before / map.columns + 1, in_line,
                                   map.columns));
  }
  if (heights.size() < cells)
    throw InputError(fmt::format("rows are missing: it has {} whole ones of {} values, but nrows is {}",
                                 heights.size() / map.columns, map.columns, map.rows));
  for (std::size_t row = 0; row < map.rows / 2; ++row)
    std::ranges::swap_ranges(std::span(heights).subspan(row * map.columns, map.columns),
                             std::span(heights).subspan((map.rows - 1 - row) * map.columns, map.columns));
  return map;
}

}  // namespace myriad::io
