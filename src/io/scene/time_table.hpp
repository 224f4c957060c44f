#pragma once
// Tables of quantities over time, as people type them and as spreadsheets and loggers save them.

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace myriad::io {

inline constexpr std::size_t max_table_bytes = std::size_t{64} << 20;

/// Case, brackets, slashes, underscores and spaces do not count in names and units.
struct Quantity {
  std::vector<std::string> names;  ///< Messages give the first
  /// With how many of each make the unit that is used when none is given.
  std::vector<std::pair<std::string_view, double>> units;
  std::string_view advice;  ///< The units in words
};

/// The columns that a kind of table may have besides the time.
struct TableForm {
  std::vector<Quantity> quantities;
  std::size_t fewest_bare = 0;  ///< A table without a header has this many of them, or all
  std::string_view bare_row;    ///< Says so in words
  bool is_partial = false;      ///< Whether it may have other columns, and gaps
};

/// The time in s, and then the form's quantities. One that is missing is 0, or in a partial table NaN.
using TableRow = std::vector<double>;

/// Any `headings` name the first columns, in place of a header. Throws an InputError that gives the file,
/// line and cause.
std::vector<TableRow> load_time_table(const std::filesystem::path& path, const TableForm& form,
                                      const std::vector<std::string>& headings = {});

}  // namespace myriad::io
