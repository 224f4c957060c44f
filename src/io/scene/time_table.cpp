#include "io/scene/time_table.hpp"

#include <fmt/format.h>
#include <cmath>
#include <map>
#include <ranges>

#include "base/text_file.hpp"
#include "io/parsing/spelling.hpp"
#include "io/parsing/text.hpp"
#include "io/scene/cells.hpp"
#include "myriad/error.hpp"
#include "scene/check_values.hpp"

namespace myriad::io {
namespace {

using Cells = std::vector<std::string>;

constexpr std::size_t max_row_bytes = 10'000;
constexpr std::array separators{'\t', ';', ',', ' '};
constexpr std::size_t unnamed = ~std::size_t{0};

struct Column {
  std::size_t quantity = unnamed;
  double per_unit = 1;  ///< See Quantity
  std::string unknown_heading{};
};

/// Makes "xmm" of "X [mm]", "x_mm" or "x / mm", and gives the length after each word.
std::pair<std::string, std::vector<std::size_t>> words_of(std::string_view heading) {
  std::string text = lower_case(std::string(heading));
  std::ranges::replace_if(
      text, [](char c) { return std::string_view("#()[]/_").find(c) != std::string_view::npos; }, ' ');
  std::string words;
  std::vector<std::size_t> ends;
  std::string_view rest = text;
  for (std::string_view word = take_word(rest); !word.empty(); word = take_word(rest))
    ends.push_back(words.append(word).size());
  return {words, ends};
}

bool is_number(const std::string& cell) {
  return number_in_cell(cell).has_value();
}

bool is_gap(const std::string& cell) {
  return cell.empty() || is_spreadsheet_error(cell) || std::isnan(number_in_cell(cell).value_or(0));
}

class TableReader {
 public:
  TableReader(const TableForm& form, const Cells& headings) : form_(&form), is_named_(!headings.empty()) {
    quantities_.insert(quantities_.end(), form.quantities.begin(), form.quantities.end());
    for (std::size_t quantity = 0; quantity < quantities_.size(); ++quantity)
      for (const std::string& name : quantities_[quantity].names)
        numbers_.emplace(words_of(name).first, quantity);
    if (is_named_) read_header(headings);
  }

  std::vector<TableRow> rows;

  void add_line(std::string_view line) {
    if (line.size() > max_row_bytes)
      throw InputError(fmt::format("a line may have at most {} bytes", max_row_bytes));
    if (line.find_first_not_of(" \t,;\"") == std::string_view::npos) return;
    if (is_named_ ? rows.empty() && !find_named_start(line) : columns_.empty() && !find_start(line)) return;
    const Cells cells = split_cells(line, separator_);
    if (cells.empty() || is_comment(cells)) return;
    if (rows.empty() && std::ranges::none_of(cells, is_number)) {
      read_units(cells);
    } else {
      add_row(cells);
    }
  }

 private:
  /// The quantity that the most words of a heading name, and its unit.
  std::pair<std::size_t, std::string> identify(const std::string& heading) const {
    const auto [words, ends] = words_of(heading);
    for (const std::size_t end : std::views::reverse(ends))
      if (const auto found = numbers_.find(words.substr(0, end)); found != numbers_.end()) {
        // Beside "p1", another table may have "p1_std".
        const bool is_another = form_->is_partial && heading.find_first_of("([") == std::string::npos &&
                                !find_unit(found->second, words.substr(end));
        return {is_another ? unnamed : found->second, words.substr(end)};
      }
    return {unnamed, ""};
  }

  std::string_view name_of(std::size_t quantity) const { return quantities_.at(quantity).names.front(); }

  std::optional<double> find_unit(std::size_t quantity, const std::string& unit) const {
    if (unit.empty()) return 1;
    for (const auto& [name, count] : quantities_.at(quantity).units)
      if (words_of(name).first == unit) return count;
    return std::nullopt;
  }

  double per_unit(std::size_t quantity, const std::string& unit) const {
    if (const auto count = find_unit(quantity, unit)) return *count;
    throw InputError(fmt::format("{} is not a unit of {}; use {}", quote(unit), name_of(quantity),
                                 quantities_.at(quantity).advice));
  }

  /// A column of notes may have any heading, but one of numbers may be misspelt.
  void refuse_if_unknown(const Column& column) const {
    if (column.unknown_heading.empty()) return;
    Words names;
    for (const Quantity& quantity : quantities_) names.push_back(quantity.names.front());
    throw InputError(fmt::format("the column {} is not known; expected {}. To skip it, leave its name empty",
                                 quote(column.unknown_heading), list_words(names)));
  }

  /// A row whose first cell is a spreadsheet's error is not.
  bool is_comment(const Cells& cells) const {
    if (!cells.front().starts_with('#')) return false;
    return cells.size() != columns_.size() || !is_spreadsheet_error(cells.front());
  }

  /// Whether the line is the first row of a table whose columns the scene names. What stands above is a
  /// title.
  bool find_named_start(std::string_view line) {
    const auto time =
        static_cast<std::size_t>(std::ranges::find(columns_, 0U, &Column::quantity) - columns_.begin());
    return std::ranges::any_of(separators, [&](char separator) {
      const Cells cells = split_cells(line, separator_ = separator);
      // With decimal commas and spaces, a comma would split a number.
      const bool splits_numbers = separator == ',' && std::ranges::any_of(cells, [](const std::string& cell) {
                                    return !is_number(cell) &&
                                           std::ranges::all_of(split_cells(cell, ' '), is_number) &&
                                           !cell.empty();
                                  });
      // A row with a fault in its time is still no title.
      const auto numbers = std::ranges::count_if(cells, is_number);
      const bool looks_like_row = numbers + 1 >= std::ssize(cells) &&
                                  (separator != ' ' || numbers + 1 >= std::ssize(columns_)) &&
                                  !line.starts_with("# ");
      return cells.size() > time && !splits_numbers &&
             (is_number(cells[time]) ? numbers >= 2 : numbers >= 1 && looks_like_row);
    });
  }

  /// Passes over titles, takes in a header, and returns whether the line is a first row without one.
  bool find_start(std::string_view line) {
    for (const char separator : separators) {
      separator_ = separator;
      Cells cells = split_cells(line, separator);
      if (separator == ' ' && !cells.empty() && cells.front() == "#") cells.erase(cells.begin());
      const auto filled = std::ssize(cells) - std::ranges::count(cells, "");
      const auto names =
          std::ranges::count_if(cells, [&](const auto& cell) { return identify(cell).first != unnamed; });
      const auto numbers = std::ranges::count_if(cells, is_number);
      if (names >= 2 && (separator != ' ' || names == filled)) {
        read_header(cells);
        return false;
      }
      if (numbers < 2 || line.starts_with('#') || (numbers < filled && (numbers < 3 || separator == ' ')))
        continue;
      number_columns(cells);
      return true;
    }
    title_ = line;
    return false;
  }

  void read_header(const Cells& cells) {
    for (const std::string& cell : cells) {
      const auto [quantity, unit] = identify(cell);
      if (quantity != unnamed && has(quantity))
        throw InputError(fmt::format("the column {} is given twice", quote(cell)));
      columns_.push_back(quantity == unnamed ? Column{.unknown_heading = cell}
                                             : Column{quantity, per_unit(quantity, unit)});
    }
    for (const Column& column : columns_)
      if (is_named_ || !has(0)) refuse_if_unknown(column);
    if (!has(0)) throw InputError("the header has no column \"time\"");
  }

  void number_columns(const Cells& cells) {
    if (const Cells above = split_cells(title_, separator_);
        above.size() == cells.size() && separator_ != ' ') {
      read_header(above);
      for (const Column& column : columns_) refuse_if_unknown(column);
      throw InputError("the header names no column but the time");
    }
    while (cells[columns_.size()].empty()) columns_.emplace_back();
    const std::size_t count = cells.size() - columns_.size();
    if (form_->is_partial || (count != 1 + form_->fewest_bare && count != quantities_.size()))
      throw InputError(fmt::format("has {} cells; without a header a row is {}", count, form_->bare_row));
    for (std::size_t quantity = 0; quantity < count; ++quantity) columns_.push_back({quantity});
  }

  void read_units(const Cells& cells) {
    for (std::size_t index = 0; index < std::min(cells.size(), columns_.size()); ++index) {
      const std::string unit = words_of(cells[index]).first;
      Column& column = columns_[index];
      if (!unit.empty() && unit != "-" && column.quantity != unnamed)
        column.per_unit = per_unit(column.quantity, unit);
    }
  }

  bool has(std::size_t quantity) const {
    return std::ranges::count(columns_, quantity, &Column::quantity) > 0;
  }

  double read_number(const std::string& cell, std::string_view name) {
    if (cell.empty()) throw InputError(fmt::format("{} is missing", name));
    const auto number = number_in_cell(cell);
    if (!number || !std::isfinite(*number))
      throw InputError(fmt::format("{} is {}, which is not a finite number", name, quote(cell)));
    // One of the two would be grouping thousands.
    if (const std::size_t mark = cell.find_first_of(".,"); mark != std::string::npos) {
      if (decimal_mark_.value_or(cell[mark]) != cell[mark])
        throw InputError(fmt::format("{} is {}, but earlier numbers have '{}' as their decimal mark", name,
                                     quote(cell), decimal_mark_.value_or(' ')));
      decimal_mark_ = cell[mark];
    }
    return *number;
  }

  void add_row(const Cells& cells) {
    if (rows.empty()) width_ = is_named_ ? std::max(cells.size(), columns_.size()) : columns_.size();
    // A gap between spaces leaves no empty cell, so the later ones would shift.
    if (cells.size() > width_ || (is_named_ && separator_ == ' ' && cells.size() < width_))
      throw InputError(
          fmt::format("has {} cells, but the table has {} columns{}", cells.size(), width_,
                      separator_ == ',' ? "; with decimal commas, separate cells by semicolons" : ""));
    TableRow values(quantities_.size(), form_->is_partial ? NAN : 0);
    for (std::size_t index = 0; index < columns_.size(); ++index) {
      const Column& column = columns_[index];
      const std::string cell = index < cells.size() ? cells[index] : "";
      if (form_->is_partial && column.quantity != 0 && (column.quantity == unnamed || is_gap(cell))) continue;
      if (column.quantity != unnamed) {
        values.at(column.quantity) = read_number(cell, name_of(column.quantity)) / column.per_unit;
      } else if (is_number(cell)) {
        refuse_if_unknown(column);
      }
    }
    if (!rows.empty() && values[0] <= rows.back()[0])
      throw InputError(values[0] == rows.back()[0] ? fmt::format("the time {} s is given twice", values[0])
                                                   : fmt::format("the time goes backwards, from {} to {} s",
                                                                 rows.back()[0], values[0]));
    if (rows.size() == scene::max_table_rows)
      throw InputError(fmt::format("a table may have at most {} rows", scene::max_table_rows));
    rows.push_back(std::move(values));
  }

  const TableForm* form_;
  std::vector<Quantity> quantities_{{{"time", "t"},
                                     {{"s", 1},
                                      {"sec", 1},
                                      {"seconds", 1},
                                      {"ms", 1000},
                                      {"min", 1.0 / 60},
                                      {"minutes", 1.0 / 60},
                                      {"h", 1.0 / 3600},
                                      {"hr", 1.0 / 3600},
                                      {"hours", 1.0 / 3600}},
                                     "s, ms, min or h"}};
  std::map<std::string, std::size_t> numbers_;  ///< Of the quantities, by their names
  bool is_named_;                               ///< By the scene
  std::vector<Column> columns_;
  std::size_t width_ = 0;  ///< The most cells that a row may have
  char separator_ = ',';
  std::optional<char> decimal_mark_;
  std::string title_;
};

}  // namespace

std::vector<TableRow> load_time_table(const std::filesystem::path& path, const TableForm& form,
                                      const Cells& headings) {
  std::size_t line = 0;
  try {
    const std::string bytes = read_whole_file(path, max_table_bytes);
    if (bytes.find('\0') != std::string::npos)
      throw InputError("is a workbook or UTF-16; save it as CSV in UTF-8");
    TableReader reader(form, headings);
    for (std::string_view text = base::without_bom(bytes); !text.empty();) {
      ++line;
      reader.add_line(take_line(text));
    }
    line = 0;
    if (reader.rows.empty())
      throw InputError("has no rows of numbers, separated by commas, semicolons, tabs or spaces");
    return std::move(reader.rows);
  } catch (const InputError& error) {
    throw InputError(
        fmt::format("{}{}: {}", path.string(), line > 0 ? fmt::format(":{}", line) : "", error.what()));
  }
}

}  // namespace myriad::io
