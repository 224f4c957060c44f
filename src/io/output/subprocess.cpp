#include "io/output/subprocess.hpp"

#include <fmt/format.h>
#include <array>
#include <reproc++/reproc.hpp>
#include <tuple>
#include <utility>

#include "myriad/error.hpp"
#include "platform/signals.hpp"

namespace myriad::io {
namespace {

namespace fs = std::filesystem;

/// So that the signals which stop a run do not reach it, and the run can stop in good order.
std::error_code start_sheltered(reproc::process& process, std::vector<std::string>& arguments,
                                const reproc::options& options) {
#ifdef _WIN32
  return process.start(arguments, options);  // In a group of its own
#else
  std::vector<char*> words(arguments.size() + 1);
  for (std::size_t index = 0; index < arguments.size(); ++index) words[index] = arguments[index].data();
  const auto [is_child, error] = process.fork(options);
  if (!error && is_child) platform::exec_sheltered(words.data());
  return error;
#endif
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
  if (std::fseek(file, 0, SEEK_SET) != 0) return text;
  while (std::feof(file) == 0 && std::ferror(file) == 0)
    text.append(block.data(), std::fread(block.data(), 1, block.size(), file));
  return text;
}

}  // namespace

Subprocess::Subprocess(fs::path program, std::vector<std::string> arguments, const fs::path& working_folder)
    : program_(std::move(program)),
      printed_(std::tmpfile(), &std::fclose),
      process_(std::make_unique<reproc::process>()) {
  const auto not_started = [&](const std::error_code& error) {
    return OutputError(fmt::format("cannot start {}: {}", program_.string(), error.message()));
  };
  if (!printed_) throw not_started({errno, std::generic_category()});
  arguments.insert(arguments.begin(), program_.string());
  const std::string folder = working_folder.string();
  reproc::options options;
  options.working_directory = folder.c_str();
  // Unlike a pipe, a file never fills and stalls the program while we are writing to it.
  options.redirect.file = printed_.get();
  options.stop.first = {reproc::stop::kill, reproc::infinite};
  if (const std::error_code error = start_sheltered(*process_, arguments, options)) throw not_started(error);
}

Subprocess::~Subprocess() = default;

void Subprocess::require_running() const {
  if (!process_) throw OutputError(fmt::format("{} has already ended", program_.string()));
}

void Subprocess::write(std::span<const std::byte> bytes) {
  require_running();
  platform::without_pipe_signal([&] {
    while (!bytes.empty()) {
      const auto [sent, error] =
          process_->write(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
      if (!error) {
        bytes = bytes.subspan(sent);
      } else if (error != std::errc::interrupted) {
        throw OutputError(fmt::format("{} stopped reading: {}", program_.string(), finish()));
      }
    }
  });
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
