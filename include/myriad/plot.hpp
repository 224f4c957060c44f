#pragma once

// Graphs of a run's measurements. Link myriad::io.

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "myriad/export.hpp"

namespace myriad {

enum class PlotFormat : std::uint8_t { svg, png };

/// Of a run's bodies, a plot shows only the first so many, unless they are named.
inline constexpr std::size_t most_plotted_bodies = 8;

struct PlotOptions {
  PlotFormat format = PlotFormat::svg;
  /// Tables of the time and of columns that are named as the curves, such as "gauge [mm]" or "buoy_z".
  std::vector<std::filesystem::path> measured{};
  std::vector<std::string> only{};  ///< The probes and bodies to show; default: all
};

/// Draws probes.csv and bodies.csv of an output folder into it, with the gnuplot on the PATH, and returns the
/// files that it wrote. Throws an InputError or an OutputError.
MYRIAD_IO_API std::vector<std::filesystem::path> plot(const std::filesystem::path& folder,
                                                      const PlotOptions& options = {});

}  // namespace myriad
