#include "io/text.hpp"

#include <fmt/format.h>
#include <cerrno>
#include <fstream>

#include "myriad/error.hpp"

namespace myriad::io {

std::string read_whole_file(const std::filesystem::path& path, std::size_t limit) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error) throw InputError("cannot be read: " + error.message());
  if (size > limit) throw InputError(fmt::format("has {} bytes, and the limit is {}", size, limit));
  std::string bytes(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(size)))
    throw InputError("cannot be read: " + std::generic_category().message(errno));
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
  if (bytes.find_first_not_of(" \t\r\n") == std::string::npos) throw InputError("is empty");
  return bytes;
}

std::string lower_case(std::string text) {
  for (char& c : text)
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  return text;
}

}  // namespace myriad::io
