#include "io/output/subprocess.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fmt/format.h>
#include <array>
#include <csignal>
#include <sstream>
#include <utility>

#include "myriad/error.hpp"

namespace myriad::io {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void throw_not_started(const fs::path& program, int error) {
  throw OutputError(
      fmt::format("cannot start {}: {}", program.string(), std::generic_category().message(error)));
}

int wait_for(pid_t id) {
  int status = 0;
  while (waitpid(id, &status, 0) < 0 && errno == EINTR) {
  }
  return status;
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
  std::istringstream folders(search_path != nullptr ? search_path : "");
  for (std::string folder; std::getline(folders, folder, ':');) {
    std::error_code ignored;
    fs::path path = fs::absolute(fs::path(folder) / name, ignored);
    if (!folder.empty() && fs::is_regular_file(path, ignored) && access(path.c_str(), X_OK) == 0) return path;
  }
  return std::nullopt;
}

Subprocess::Subprocess(fs::path program, std::vector<std::string> arguments, const fs::path& working_folder)
    : program_(std::move(program)), printed_(std::tmpfile(), &std::fclose) {
  // A socket and not a pipe, because a write to a socket can be kept from raising SIGPIPE.
  std::array<int, 2> ends{};
  if (!printed_ || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    throw_not_started(program_, errno);
  arguments.insert(arguments.begin(), program_.string());
  std::vector<char*> words(arguments.size() + 1);
  for (std::size_t index = 0; index < arguments.size(); ++index) words[index] = arguments[index].data();

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_adddup2(&actions, fileno(printed_.get()), stream);
  posix_spawn_file_actions_addchdir_np(&actions, working_folder.c_str());
  // In a group of its own it outlives Ctrl-C, so that a run can stop in good order.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int error = posix_spawn(&id_, program_.c_str(), &actions, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  if (error != 0) {
    close(ends[0]);
    throw_not_started(program_, error);
  }
  input_ = ends[0];
}

Subprocess::~Subprocess() {
  if (id_ == 0) return;
  kill(id_, SIGKILL);
  close(input_);
  wait_for(id_);
}

void Subprocess::write(std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    const ssize_t sent = send(input_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent >= 0) {
      bytes = bytes.subspan(static_cast<std::size_t>(sent));
    } else if (errno != EINTR) {
      throw OutputError(fmt::format("{} stopped reading: {}", program_.string(), finish()));
    }
  }
}

std::string Subprocess::finish() {
  constexpr std::size_t most_quoted = 600;
  if (id_ == 0) throw OutputError(fmt::format("{} has already ended", program_.string()));
  close(std::exchange(input_, -1));
  const int status = wait_for(std::exchange(id_, 0));
  std::string printed = contents_of(printed_.get());
  printed.resize(printed.find_last_not_of(" \r\n") + 1);
  if (status == 0) return printed;
  const std::string how = WIFSIGNALED(status) ? fmt::format("was ended by signal {}", WTERMSIG(status))
                                              : fmt::format("failed with status {}", WEXITSTATUS(status));
  throw OutputError(fmt::format("{} {}{}{}", program_.string(), how, printed.empty() ? "" : ": ",
                                printed.substr(0, most_quoted)));
}

}  // namespace myriad::io
