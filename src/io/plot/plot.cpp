// gnuplot runs in the output folder and is given only fixed names of files.
#include "myriad/plot.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <algorithm>

#include "io/output/file.hpp"
#include "io/output/subprocess.hpp"
#include "io/plot/figure.hpp"
#include "myriad/error.hpp"
#include "platform/files.hpp"

namespace myriad {
namespace {

// Between single quotes gnuplot expands nothing. It cannot read every run of doubled ones, so an apostrophe
// stands in.
std::string literal(const std::string& text) {
  std::string quoted = "'";
  for (const char c : text)
    quoted += c == '\'' ? "\u2019" : std::string(1, static_cast<unsigned char>(c) < ' ' ? ' ' : c);
  return quoted + '\'';
}

std::string script_of(const io::Panel& panel) {
  constexpr std::array colours{"#0072B2", "#D55E00", "#009E73"};
  std::vector<std::string> plots;
  std::string data;
  const auto add = [&](const io::Samples& samples, const std::string& style, const std::string& title) {
    if (samples.empty()) return;
    plots.push_back(fmt::format("'-' with {} title {}", style, literal(title)));
    for (const auto& [time, value] : samples) data += fmt::format("{} {}\n", time, value);
    data += "e\n";
  };
  const bool is_alone = panel.curves.size() == 1;
  for (std::size_t index = 0; index < panel.curves.size(); ++index) {
    const auto& [name, simulated, measured] = panel.curves[index];
    const std::string label = is_alone ? "" : name.substr(name.rfind('_') + 1);
    const char* colour = colours.at(index % colours.size());
    add(measured,
        fmt::format("points pointtype 6 pointsize 0.4 linecolor '{}'", is_alone ? "#555555" : colour),
        is_alone ? "measured" : label + ", measured");
    add(simulated, fmt::format("lines linewidth 1.5 linecolor '{}'", colour),
        is_alone && !measured.empty() ? "simulated" : label);
  }
  const io::Samples& run = panel.curves.front().simulated;
  return fmt::format("set title {}\nset ylabel {}\nset xrange [{:e}:{:e}]\nplot {}\n{}", literal(panel.title),
                     literal(panel.unit), run.front()[0], std::max(run.back()[0], run.front()[0] + 1e-3),
                     fmt::join(plots, ", "), data);
}

std::string script_of(const io::Figure& figure, PlotFormat format, const std::string& file) {
  const std::size_t rows = (figure.panels.size() + figure.columns - 1) / figure.columns;
  std::string script = fmt::format(
      "set encoding utf8\nset terminal {} size {},{} noenhanced font 'sans,10' background 'white'\n"
      "set output '{}'\nset multiplot layout {},{}\nset grid linecolor '#DDDDDD' dashtype solid\n"
      "set key opaque samplen 2\nset xlabel 'time, s'\nset lmargin 12\n",
      format == PlotFormat::svg ? "svg" : "pngcairo", 600 + 300 * figure.columns,
      std::min<std::size_t>(250 * rows, 32000), file, rows, figure.columns);
  for (const io::Panel& panel : figure.panels) script += script_of(panel);
  return script + "unset multiplot\n";
}

}  // namespace

std::vector<std::filesystem::path> plot(const std::filesystem::path& folder, const PlotOptions& options) {
  std::vector<io::Figure> figures = io::read_figures(folder, options.only);
  for (const std::filesystem::path& table : options.measured) io::add_measurements(figures, table);
  const std::filesystem::path program = platform::find_program("gnuplot");
  if (program.empty()) throw InputError("a plot needs gnuplot, and there is none on the PATH; install it");
  std::vector<std::filesystem::path> written;
  for (const io::Figure& figure : figures) {
    const std::string name = figure.stem + (options.format == PlotFormat::svg ? ".svg" : ".png");
    io::AtomicFile file(folder / name);
    const std::string script = script_of(figure, options.format, name + std::string(io::unfinished_suffix));
    io::Subprocess gnuplot(program, {"--default-settings"}, folder);
    gnuplot.write(std::as_bytes(std::span(script)));
    gnuplot.finish();
    file.commit();
    written.push_back(folder / name);
  }
  return written;
}

}  // namespace myriad
