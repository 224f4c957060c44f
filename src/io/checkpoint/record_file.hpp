#pragma once
// The container of a checkpoint: a signature and a version, a zstd frame for each record, a frame that lists
// the records, and that frame's length. Every frame has a checksum. The last record summarises the others.

#include <deque>
#include <filesystem>
#include <fstream>
#include <future>

#include "io/output/file.hpp"
#include "ranks/communicator.hpp"
#include "system/records.hpp"

namespace myriad::io {

/// What the list has in place of a name: its 64-bit FNV-1a hash.
std::uint64_t kind_of(std::string_view name);

struct RecordEntry {
  std::uint64_t kind = 0;
  std::uint64_t bytes = 0;  ///< Of its frame
};

/// Every rank has one, and writes its own records into the one file. They agree on the places in rounds.
class RecordWriter {
 public:
  RecordWriter(const std::filesystem::path& path, ranks::Communicator communicator);

  /// Records are compressed on other threads, a few at a time.
  void add(std::string_view name, system::Bytes head, system::Bytes body);
  void commit();

 private:
  struct Listing {
    RecordEntry entry;
    system::RecordSummary summary;
  };

  void take_oldest();
  void write_end();
  /// Returns whether any rank has more to come.
  bool write_round(bool has_more);

  ranks::Communicator communicator_;
  std::unique_ptr<AtomicFile> file_;
  std::uint64_t end_ = 0;
  std::vector<Listing> listings_;  ///< Of all ranks
  std::vector<Listing> round_listings_;
  std::string round_frames_;
  std::deque<std::pair<Listing, std::future<std::string>>> on_their_way_;
};

/// Each fault of the file is an InputError.
class RecordReader {
 public:
  explicit RecordReader(std::filesystem::path path);

  std::uint32_t version() const { return version_; }
  /// A record that is not `wanted` is not read, unless the file is too old to have summaries.
  void read(std::uint64_t kind, const system::RecordReceiver& receive,
            const system::RecordFilter& wanted = {});

  [[noreturn]] void fail(std::string_view cause) const;

 private:
  std::string bytes_at(std::uint64_t offset, std::uint64_t count);
  std::vector<std::byte> frame_at(std::uint64_t offset, std::uint64_t count);

  std::filesystem::path path_;
  std::ifstream stream_;
  std::uint32_t version_ = 0;
  std::vector<RecordEntry> entries_;
  std::vector<system::RecordSummary> summaries_;  ///< Of those, if the file has any
};

}  // namespace myriad::io
