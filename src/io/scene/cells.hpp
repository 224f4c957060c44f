#pragma once
// The cells of a table as spreadsheets save it.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace myriad::io {

/// Unquoted and trimmed, without the empty ones at the end. A space as the separator stands for any run of
/// them.
std::vector<std::string> split_cells(std::string_view line, char separator);

/// With a decimal point or a decimal comma.
std::optional<double> number_in_cell(std::string cell);

/// Whether it is like #N/A, #DIV/0! or ####.
bool is_spreadsheet_error(std::string_view cell);

}  // namespace myriad::io
