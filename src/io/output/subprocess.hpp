#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace reproc {
class process;
}

namespace myriad::io {

/// Another program, started with a list of arguments and no shell. Every failure is an OutputError that
/// quotes what the program said.
class Subprocess {
 public:
  Subprocess(std::filesystem::path program, std::vector<std::string> arguments,
             const std::filesystem::path& working_folder);
  Subprocess(const Subprocess&) = delete;
  Subprocess& operator=(const Subprocess&) = delete;
  /// Kills it, unless it has finished.
  ~Subprocess();

  /// To its standard input.
  void write(std::span<const std::byte> bytes);
  /// Closes its input, waits for it to succeed, and returns what it printed.
  std::string finish();

 private:
  void require_running() const;

  std::filesystem::path program_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> printed_;
  std::unique_ptr<reproc::process> process_;  ///< Null once it has ended
};

}  // namespace myriad::io
