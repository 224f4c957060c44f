#include "io/scene/syntax_hint.hpp"

#include <fmt/format.h>
#include <array>
#include <regex>

namespace myriad::io {
namespace {

struct Slip {
  const char* pattern;
  const char* hint;
};

constexpr std::array slips{
    Slip{"^```", "is a Markdown fence; remove the line"},
    Slip{"\u201C|\u201D|\u201E|\u2018|\u2019", "has curly quotes; use straight ones (\")"},
    Slip{"\u2212|\u2013|\u2014", "has a typographic dash; use a plain minus (-)"},
    Slip{"\u00A0|\u202F|\u200B", "has a no-break or zero-width space; use a plain one"},
    Slip{R"(=\s*[-+]?\d+,\d)", "has a decimal comma; write 0.5, not 0,5"},
    Slip{R"([=\[,]\s*[-+]?(\.\d|\d+\.(\D|$)))",
         "needs a digit on both sides of the decimal point, as in 0.5"},
    Slip{R"(=\s*[-+]?[\d.]+([eE][-+]?\d+)?\s*[a-df-zA-DF-Z])",
         "has a unit; write the bare number, in SI units"},
    Slip{R"(=\s*(True|False|TRUE|FALSE)\b)", "true and false are written in lower case"},
    Slip{R"(=\s*\[?\s*(?!true|false|inf|nan)[A-Za-z])", "text needs quotes, as in \"wall\""},
};

// std::regex recurses for every character that it matches.
constexpr std::size_t max_searched_bytes = 300;

}  // namespace

std::string explain_syntax(std::string_view line, std::string_view complaint) {
  if (complaint.find("utf-8") != std::string_view::npos) return "is not UTF-8; save the scene as UTF-8";
  if (!line.empty() && line.find('\r') < line.size() - 1)
    return "has a CR without an LF; save the scene with LF or CRLF line endings";
  const std::string code(line.substr(0, std::min(line.find('#'), max_searched_bytes)));
  std::smatch key;
  const std::string prefix =
      std::regex_search(code, key, std::regex(R"(^\s*([\w.]+)\s*=)")) ? key.str(1) + ": " : "";
  if (complaint.find("redefine") != std::string_view::npos) {
    const bool header = prefix.empty();
    return fmt::format("{}is given twice{} ({})", header ? "this table " : prefix,
                       header ? "; every table of a list takes double brackets, as in [[probes]]" : "",
                       complaint);
  }
  for (const Slip& slip : slips)
    if (std::regex_search(code, std::regex(slip.pattern))) return prefix + slip.hint;
  return fmt::format("{}is not valid TOML ({})", prefix, complaint);
}

}  // namespace myriad::io
