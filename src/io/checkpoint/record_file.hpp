#pragma once
// The container of a checkpoint: a signature and a version, a zstd frame for each record, a frame that lists
// the records, and that frame's length. Every frame has a checksum.

#include <deque>
#include <filesystem>
#include <fstream>
#include <future>

#include "io/output/file.hpp"
#include "ranks/communicator.hpp"
#include "world/snapshot.hpp"

namespace myriad::io {

struct RecordEntry {
  std::uint64_t kind = 0;
  std::uint64_t bytes = 0;  ///< Of its frame
};

/// Every rank has one, and writes its own records into the one file. They agree on the places in rounds.
class RecordWriter {
 public:
  RecordWriter(const std::filesystem::path& path, ranks::Communicator communicator);

  /// Records are compressed on other threads, a few at a time.
  void add(world::Record kind, world::Bytes head, world::Bytes body);
  void commit();

 private:
  void take_oldest();
  /// Returns whether any rank has more to come.
  bool write_round(bool has_more);

  ranks::Communicator communicator_;
  std::unique_ptr<AtomicFile> file_;
  std::uint64_t end_ = 0;
  std::vector<RecordEntry> entries_;  ///< Of all ranks
  std::vector<RecordEntry> round_entries_;
  std::string round_frames_;
  std::deque<std::pair<world::Record, std::future<std::string>>> on_their_way_;
};

/// Each fault of the file is an InputError.
class RecordReader {
 public:
  explicit RecordReader(std::filesystem::path path);

  void read(world::Record kind, const std::function<void(world::Bytes)>& receive);
  world::RecordSource source() {
    return [this](world::Record kind, const auto& receive) { read(kind, receive); };
  }

  [[noreturn]] void fail(std::string_view cause) const;

 private:
  std::string bytes_at(std::uint64_t offset, std::uint64_t count);
  std::vector<std::byte> frame_at(std::uint64_t offset, std::uint64_t count);

  std::filesystem::path path_;
  std::ifstream stream_;
  std::vector<RecordEntry> entries_;
};

}  // namespace myriad::io
