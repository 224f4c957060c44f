#pragma once

#include <gtest/gtest.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>
#include <string>

#include "myriad/error.hpp"

namespace myriad::test {

inline constexpr const char* small_scene = R"([simulation]
duration = 1

[domain]
min = [0, 0, 0]
max = [2, 1, 1]

[fluid]
spacing = 0.1

[[fluid.volumes]]
box = { min = [0, 0, 0], max = [1, 1, 0.5] }
)";

/// The message of the `Thrown` that `action` throws.
template <typename Thrown = InputError>
std::string message_of(const auto& action) {
  try {
    action();
  } catch (const Thrown& error) {
    return error.what();
  }
  return "nothing was thrown";
}

inline testing::AssertionResult holds(const std::string& text, const std::string& part) {
  if (text.find(part) != std::string::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "<" << text << "> lacks <" << part << ">";
}

/// Gives each test an empty folder.
class InFolder : public testing::Test {
 protected:
  using Names = std::set<std::string>;

  InFolder() { std::filesystem::create_directories(folder); }
  ~InFolder() override { std::filesystem::remove_all(folder); }

  void write(const std::string& name, const std::string& text = "") const {
    std::filesystem::create_directories((folder / name).parent_path());
    std::ofstream(folder / name, std::ios::binary) << text;
  }

  std::string read(const std::string& name) const {
    std::ostringstream text;
    text << std::ifstream(folder / name, std::ios::binary).rdbuf();
    return text.str();
  }

  Names files() const {
    Names names;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder))
      if (entry.is_regular_file()) names.insert(entry.path().lexically_relative(folder).generic_string());
    return names;
  }

  std::filesystem::path folder =
      std::filesystem::path(testing::TempDir()) / ("myriad-io-test-" + std::to_string(getpid()));
};

/// While it lives, a write past `bytes` in any file fails part way, as it does on a full disk.
class FullDisk {
 public:
  explicit FullDisk(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
    getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit limit{bytes, before_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
  }
  FullDisk(const FullDisk&) = delete;
  FullDisk& operator=(const FullDisk&) = delete;
  ~FullDisk() {
    setrlimit(RLIMIT_FSIZE, &before_);
    std::signal(SIGXFSZ, handler_);
  }

 private:
  void (*handler_)(int);
  rlimit before_{};
};

}  // namespace myriad::test
