#include "support/records.hpp"

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace myriad::test {

std::optional<std::filesystem::path> reference_path(std::string_view folder, std::string_view name) {
  const char* root = std::getenv("MYRIAD_REFERENCE_DIR");
  if (root == nullptr) return std::nullopt;
  return std::filesystem::path(root) / folder / name;
}

std::optional<Rows> read_record(std::string_view name) {
  const auto path = reference_path("data", name);
  if (!path) return std::nullopt;
  std::ifstream file(*path);
  std::string line;
  if (!std::getline(file, line)) throw std::runtime_error("cannot read " + path->string());
  Rows rows;
  while (std::getline(file, line)) {
    if (line.empty()) continue;
    std::istringstream cells(line);
    rows.emplace_back();
    for (std::string cell; std::getline(cells, cell, ',');) rows.back().push_back(std::stod(cell));
  }
  return rows;
}

std::filesystem::path scene_path(std::string_view name) {
  const char* folder = std::getenv("MYRIAD_SCENES");
  return std::filesystem::path(folder == nullptr ? MYRIAD_SCENES : folder) / name;
}

}  // namespace myriad::test
