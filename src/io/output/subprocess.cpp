#include "io/output/subprocess.hpp"

#include <unistd.h>

#include <fmt/format.h>
#include <array>
#include <csignal>
#include <cstring>
#include <ranges>
#include <reproc++/reproc.hpp>
#include <tuple>
#include <utility>

#include "myriad/error.hpp"

namespace myriad::io {
namespace {

namespace fs = std::filesystem;

/// While it lives, this thread's write to a pipe that nobody reads fails, and does not end the process.
class BlockedSigpipe {
 public:
  BlockedSigpipe() {
    sigemptyset(&sigpipe_);
    sigaddset(&sigpipe_, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &sigpipe_, &before_);
  }
  BlockedSigpipe(const BlockedSigpipe&) = delete;
  BlockedSigpipe& operator=(const BlockedSigpipe&) = delete;
  ~BlockedSigpipe() {
    sigset_t pending;
    sigpending(&pending);
    if (int taken = 0; sigismember(&pending, SIGPIPE) == 1) sigwait(&sigpipe_, &taken);
    pthread_sigmask(SIG_SETMASK, &before_, nullptr);
  }

 private:
  sigset_t sigpipe_{};
  sigset_t before_{};
};

/// In a group of its own the program outlives Ctrl-C, so that a run can stop in good order. reproc has no
/// option for that, so it only forks, and the child goes on here.
[[noreturn]] void exec_in_own_group(const std::vector<char*>& words) {
  constexpr int cannot_execute = 127;  // As a shell reports it
  setpgid(0, 0);
  execv(words.front(), words.data());
  const char* const cause = std::strerror(errno);
  [[maybe_unused]] const ssize_t written = ::write(STDERR_FILENO, cause, std::strlen(cause));
  _exit(cannot_execute);
}

/// The exit status, which is 128 and the signal's number if a signal ended it.
std::pair<int, std::error_code> wait_for(reproc::process& process) {
  while (true)
    if (const auto ended = process.wait(reproc::infinite); ended.second != std::errc::interrupted)
      return ended;
}

std::string contents_of(std::FILE* file) {
  std::string text;
  std::array<char, 4096> block{};
  while (true) {
    const ssize_t count = pread(fileno(file), block.data(), block.size(), static_cast<off_t>(text.size()));
    if (count <= 0) return text;
    text.append(block.data(), static_cast<std::size_t>(count));
  }
}

}  // namespace

std::optional<fs::path> find_program(const std::string& name) {
  const char* search_path = std::getenv("PATH");
  for (const auto folder :
       std::views::split(std::string_view(search_path != nullptr ? search_path : ""), ':')) {
    std::error_code ignored;
    fs::path path = fs::absolute(fs::path(folder.begin(), folder.end()) / name, ignored);
    if (!folder.empty() && fs::is_regular_file(path, ignored) && access(path.c_str(), X_OK) == 0) return path;
  }
  return std::nullopt;
}

Subprocess::Subprocess(fs::path program, std::vector<std::string> arguments, const fs::path& working_folder)
    : program_(std::move(program)),
      printed_(std::tmpfile(), &std::fclose),
      process_(std::make_unique<reproc::process>()) {
  const auto not_started = [&](const std::error_code& error) {
    return OutputError(fmt::format("cannot start {}: {}", program_.string(), error.message()));
  };
  if (!printed_) throw not_started({errno, std::generic_category()});
  arguments.insert(arguments.begin(), program_.string());
  std::vector<char*> words(arguments.size() + 1);
  for (std::size_t index = 0; index < arguments.size(); ++index) words[index] = arguments[index].data();

  reproc::options options;
  options.working_directory = working_folder.c_str();
  // Unlike a pipe, a file never fills and stalls the program while we are writing to it.
  options.redirect.file = printed_.get();
  options.stop.first = {reproc::stop::kill, reproc::infinite};
  const auto [is_child, error] = process_->fork(options);
  if (error) throw not_started(error);
  if (is_child) exec_in_own_group(words);
}

Subprocess::~Subprocess() = default;

void Subprocess::require_running() const {
  if (!process_) throw OutputError(fmt::format("{} has already ended", program_.string()));
}

void Subprocess::write(std::span<const std::byte> bytes) {
  require_running();
  const BlockedSigpipe blocked;
  while (!bytes.empty()) {
    const auto [sent, error] =
        process_->write(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
    if (!error) {
      bytes = bytes.subspan(sent);
    } else if (error != std::errc::interrupted) {
      throw OutputError(fmt::format("{} stopped reading: {}", program_.string(), finish()));
    }
  }
}

std::string Subprocess::finish() {
  constexpr std::size_t most_quoted = 600;
  require_running();
  std::ignore = process_->close(reproc::stream::in);  // It fails only for a stream that does not exist.
  const auto [status, error] = wait_for(*process_);
  process_.reset();
  if (error) throw OutputError(fmt::format("cannot wait for {}: {}", program_.string(), error.message()));
  std::string printed = contents_of(printed_.get());
  printed.resize(printed.find_last_not_of(" \r\n") + 1);
  if (status == 0) return printed;
  // ffmpeg's own statuses reach above 128 too, so a signal cannot be told from them.
  throw OutputError(fmt::format("{} failed with status {}{}{}", program_.string(), status,
                                printed.empty() ? "" : ": ", printed.substr(0, most_quoted)));
}

}  // namespace myriad::io
