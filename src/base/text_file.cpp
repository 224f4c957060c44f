#include "base/text_file.hpp"

#include <fmt/format.h>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "myriad/error.hpp"
#include "myriad/wgsl.hpp"

namespace myriad {

std::string base::read_file(const std::filesystem::path& path, std::size_t max_bytes) {
  std::string text;
  // A pipe has no size, so the size only saves the string from growing.
  std::error_code has_no_size;
  if (const std::uintmax_t size = std::filesystem::file_size(path, has_no_size); size <= max_bytes)
    text.reserve(static_cast<std::size_t>(size));
  std::ifstream stream(path, std::ios::binary);
  for (std::string block(std::size_t{1} << 16, '\0'); stream;) {
    stream.read(block.data(), static_cast<std::streamsize>(block.size()));
    text.append(block, 0, static_cast<std::size_t>(stream.gcount()));
    if (text.size() > max_bytes)
      throw InputError(fmt::format("a file of this kind may have at most {} bytes", max_bytes));
  }
  if (!stream.eof()) throw InputError("cannot be read: " + std::generic_category().message(errno));
  return text;
}

Wgsl load_wgsl(const std::filesystem::path& path) try {
  return {path.string(), 1, base::read_text_file(path, max_wgsl_file_bytes)};
} catch (const InputError& error) {
  throw InputError(fmt::format("{}: {}", path.string(), error.what()));
}

}  // namespace myriad
