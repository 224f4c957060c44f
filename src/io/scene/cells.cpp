#include "io/scene/cells.hpp"

#include "io/parsing/text.hpp"

namespace myriad::io {
namespace {

void replace_all(std::string& text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at))
    text.replace(at, from.size(), to);
}

void trim(std::string& cell) {
  replace_all(cell, "\u00A0", " ");
  cell.erase(cell.find_last_not_of(" \t") + 1);
  cell.erase(0, cell.find_first_not_of(" \t"));
}

}  // namespace

std::vector<std::string> split_cells(std::string_view line, char separator) {
  std::vector<std::string> cells(1);
  bool quoted = false;
  for (const char c : line) {
    const bool is_unit =
        separator == ' ' && (c == '(' || c == '[') && cells.size() > 1 && cells.back().empty();
    if (is_unit) cells.pop_back();
    if (c == '"') {
      quoted = !quoted;
    } else if (c != separator || quoted) {
      cells.back() += c;
    } else if (separator != ' ' || !cells.back().empty()) {
      cells.emplace_back();
    }
  }
  std::ranges::for_each(cells, trim);
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  return cells;
}

std::optional<double> number_in_cell(std::string cell) {
  replace_all(cell, "\u2212", "-");
  std::ranges::replace(cell, ',', '.');
  return number_in<double>(cell);
}

bool is_spreadsheet_error(std::string_view cell) {
  if (!cell.starts_with('#')) return false;
  cell.remove_prefix(1);
  if (cell.find_first_not_of('#') == std::string_view::npos) return cell.size() >= 2 && cell.size() <= 40;
  if (cell.ends_with('!') || cell.ends_with('?')) cell.remove_suffix(1);
  const auto is_capital = [](char c) { return c >= 'A' && c <= 'Z'; };
  return cell.size() >= 2 && cell.size() <= 16 && is_capital(cell.front()) &&
         std::ranges::all_of(cell, [&](char c) { return is_capital(c) || c == '/' || c == '0'; });
}

}  // namespace myriad::io
