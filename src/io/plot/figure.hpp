#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <vector>

#include "myriad/plot.hpp"

namespace myriad::io {

/// Times in s, with their values.
using Samples = std::vector<std::array<double, 2>>;

struct Curve {
  std::string name;
  Samples simulated{};
  Samples measured{};
};

/// Curves over time that share an axis.
struct Panel {
  std::string title;
  std::string unit;
  std::vector<Curve> curves;
};

/// Panels in rows.
struct Figure {
  std::string stem;  ///< Of its file
  std::size_t columns = 1;
  std::vector<Panel> panels{};
};

/// Those of probes.csv and bodies.csv that have any of the names, or any at all if none is given. Throws an
/// InputError.
std::vector<Figure> read_figures(const std::filesystem::path& folder, const std::vector<std::string>& only);

/// Gives each curve the column of its name. Throws an InputError if there is none for any.
void add_measurements(std::vector<Figure>& figures, const std::filesystem::path& table);

}  // namespace myriad::io
