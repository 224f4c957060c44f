#pragma once

#include <optional>
#include <string>

#include "myriad/run.hpp"

namespace myriad::io {

/// The text of report.json. `error` is what ended the run, if it failed.
std::string report_json(const Scene& scene, const RunReport& report, const std::optional<std::string>& error);

}  // namespace myriad::io
