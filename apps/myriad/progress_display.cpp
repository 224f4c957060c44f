#include "progress_display.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <iostream>

#include "platform/process.hpp"
#include "units.hpp"

namespace myriad::app {
namespace {

constexpr const char* clear_line = "\r\x1b[K";
constexpr std::size_t bar_width = 20;

std::string describe(const Progress& progress, double elapsed, double first_fraction) {
  std::string line = fmt::format("{:3}%", static_cast<int>(100 * progress.fraction));
  if (const double done = progress.fraction - first_fraction; done > 0)
    line += fmt::format("  {} left", format_duration(elapsed * (1 - progress.fraction) / done));
  return line + fmt::format("  t = {:.4g} s  step {}  {} particles", progress.time,
                            format_count(progress.steps), format_count(progress.particles));
}

}  // namespace

ProgressDisplay::ProgressDisplay() : on_terminal_(platform::terminal_columns().has_value()) {}

ProgressDisplay::~ProgressDisplay() {
  if (on_terminal_ && start_) std::cerr << clear_line;
}

void ProgressDisplay::show(const Progress& progress) {
  const auto now = std::chrono::steady_clock::now();
  if (!start_) {
    start_ = now;
    first_fraction_ = progress.fraction;
  }
  const double elapsed = std::chrono::duration<double>(now - *start_).count();
  if (elapsed < next_due_) return;
  // Lines in a log come further apart as the run goes on.
  next_due_ = elapsed + (on_terminal_ ? 0.1 : std::clamp(elapsed / 10, 5.0, 60.0));
  const std::string text = describe(progress, elapsed, first_fraction_);
  if (!on_terminal_) {
    std::cerr << text + '\n';
    return;
  }
  const std::string done(static_cast<std::size_t>(progress.fraction * bar_width), '#');
  // A line that wrapped could not be redrawn.
  std::cerr << clear_line + fmt::format("[{:.<{}}] {}", done, bar_width, text)
                                .substr(0, platform::terminal_columns().value_or(80) - 1);
}

}  // namespace myriad::app
