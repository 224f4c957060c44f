#include "io/checkpoint/record_file.hpp"

#include <zstd.h>

#include <fmt/format.h>
#include <bit>
#include <numeric>
#include <thread>

#include "base/threads.hpp"

namespace myriad::io {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view signature = "MYRIADCP";
constexpr std::uint32_t newest_version = 2;
constexpr std::string_view summaries_name = "summaries";
constexpr std::uint64_t head_bytes = signature.size() + sizeof(newest_version);
constexpr std::uint64_t tail_bytes = sizeof(std::uint64_t) + signature.size();
constexpr std::uint64_t max_record_bytes = std::uint64_t{1} << 28;
constexpr std::size_t round_bytes = std::size_t{1} << 22;

std::string to_text(system::Bytes bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

template <class Number>
Number to_number(std::string_view text) {
  system::Bytes bytes = std::as_bytes(std::span(text));
  Number number = 0;
  system::take_fields(bytes, number);
  return number;
}

std::string compress(const std::string& plain) {
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
  if (!context) throw std::bad_alloc();
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, 1);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  std::string frame(ZSTD_compressBound(plain.size()), '\0');
  const std::size_t size =
      ZSTD_compress2(context.get(), frame.data(), frame.size(), plain.data(), plain.size());
  if (ZSTD_isError(size) != 0)
    throw OutputError(fmt::format("cannot compress a checkpoint: {}", ZSTD_getErrorName(size)));
  frame.resize(size);
  return frame;
}

}  // namespace

std::uint64_t kind_of(std::string_view name) {
  std::uint64_t hash = 0xCBF29CE484222325U;
  for (const char letter : name) hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001B3U;
  return hash;
}

RecordWriter::RecordWriter(const std::filesystem::path& path, ranks::Communicator communicator)
    : communicator_(std::move(communicator)) {
  if (communicator_.is_root()) {
    file_ = std::make_unique<AtomicFile>(path);
    round_frames_ = std::string(signature) + to_text(system::fields(newest_version));
  }
  communicator_.barrier();
  if (!communicator_.is_root()) file_ = std::make_unique<AtomicFile>(path, FileRole::helper);
}

bool RecordWriter::write_round(bool has_more) {
  const std::vector<std::size_t> sizes = communicator_.all_gather(round_frames_.size());
  std::ranges::copy(communicator_.all_gather_lists(std::exchange(round_listings_, {})),
                    std::back_inserter(listings_));
  has_more = communicator_.any(has_more);
  file_->write(std::reduce(sizes.begin(), sizes.begin() + communicator_.rank(), end_), round_frames_);
  end_ = std::reduce(sizes.begin(), sizes.end(), end_);
  round_frames_.clear();
  return has_more;
}

void RecordWriter::take_oldest() {
  const std::string frame = on_their_way_.front().second.get();
  round_listings_.emplace_back(on_their_way_.front().first).entry.bytes = frame.size();
  on_their_way_.pop_front();
  round_frames_ += frame;
  if (round_frames_.size() >= round_bytes) write_round(true);
}

void RecordWriter::add(std::string_view name, system::Bytes head, system::Bytes body) {
  std::string record = to_text(head) + to_text(body);
  const Listing listing{{kind_of(name)}, system::RecordSummary::of(std::as_bytes(std::span(record)))};
  on_their_way_.emplace_back(listing, std::async(base::launch_policy(), compress, std::move(record)));
  if (on_their_way_.size() > std::min(std::thread::hardware_concurrency(), 16U)) take_oldest();
}

void RecordWriter::write_end() {
  std::vector<RecordEntry> entries;
  std::vector<system::RecordSummary> summaries;
  for (const auto& [entry, summary] : listings_) {
    entries.push_back(entry);
    summaries.push_back(summary);
  }
  const std::string last = compress(to_text(std::as_bytes(std::span(summaries))));
  entries.push_back({kind_of(summaries_name), last.size()});
  const std::string list = compress(to_text(std::as_bytes(std::span(entries))));
  file_->write(end_,
               last + list + to_text(system::fields(std::uint64_t{list.size()})) + std::string(signature));
}

void RecordWriter::commit() {
  while (!on_their_way_.empty()) take_oldest();
  while (write_round(false)) {
  }
  // The last checkpoint is replaced only once every rank's part is on the disk.
  if (!communicator_.is_root()) file_->commit(AtomicFile::Wait::for_the_disk);
  communicator_.barrier();
  if (communicator_.is_root()) {
    write_end();
    file_->commit(AtomicFile::Wait::for_the_disk);
  }
  communicator_.barrier();
}

RecordReader::RecordReader(std::filesystem::path path)
    : path_(std::move(path)), stream_(path_, std::ios::binary) {
  std::error_code error;
  if (!stream_) error = {errno, std::generic_category()};
  const std::uint64_t size = error ? 0 : std::filesystem::file_size(path_, error);
  if (error) fail("cannot be read: " + error.message());
  if (!signature.starts_with(bytes_at(0, std::min<std::uint64_t>(size, signature.size()))))
    fail("is corrupt, or is no checkpoint of Myriad's");
  if (size < head_bytes + tail_bytes) fail("is truncated");
  version_ = to_number<std::uint32_t>(bytes_at(signature.size(), sizeof(newest_version)));
  if (version_ == 0) fail("is corrupt");
  if (version_ > newest_version)
    fail(fmt::format("has the newer format version {}, and this Myriad reads up to {}; upgrade Myriad",
                     version_, newest_version));
  const std::string tail = bytes_at(size - tail_bytes, tail_bytes);
  if (!tail.ends_with(signature)) fail("is truncated, or its end is corrupt");
  const std::uint64_t body_bytes = size - head_bytes - tail_bytes;
  auto listed = to_number<std::uint64_t>(tail);
  if (listed > body_bytes) fail("is corrupt or truncated: its list of records is out of place");
  entries_ = system::items_of<RecordEntry>(frame_at(size - tail_bytes - listed, listed));
  for (const RecordEntry& entry : entries_) listed += entry.bytes;
  if (listed != body_bytes) fail("is corrupt: its length is not what its list of records says");
  read(kind_of(summaries_name), [&](system::Bytes bytes) {
    summaries_ = system::items_of<system::RecordSummary>(bytes);
    if (summaries_.size() + 1 != entries_.size()) fail("is corrupt: it summarises other records than it has");
  });
}

void RecordReader::fail(std::string_view cause) const {
  throw InputError(fmt::format("the checkpoint {} {}", path_.string(), cause));
}

std::string RecordReader::bytes_at(std::uint64_t offset, std::uint64_t count) {
  if (count > ZSTD_compressBound(max_record_bytes)) fail("is corrupt: a record is too long");
  std::string bytes(count, '\0');
  if (!stream_.seekg(static_cast<std::streamoff>(offset))
           .read(bytes.data(), static_cast<std::streamsize>(count)))
    fail("cannot be read to its end");
  return bytes;
}

std::vector<std::byte> RecordReader::frame_at(std::uint64_t offset, std::uint64_t count) {
  const std::string frame = bytes_at(offset, count);
  const std::uint64_t size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  if (size > max_record_bytes) fail(fmt::format("is corrupt at byte {}", offset));
  std::vector<std::byte> plain(size);
  const std::size_t found = ZSTD_decompress(plain.data(), plain.size(), frame.data(), frame.size());
  if (found != size)
    fail(fmt::format("is corrupt between bytes {} and {}: {}", offset, offset + count,
                     ZSTD_getErrorName(found)));
  return plain;
}

void RecordReader::read(std::uint64_t kind, const system::RecordReceiver& receive,
                        const system::RecordFilter& wanted) {
  std::uint64_t offset = head_bytes;
  for (std::size_t index = 0; index < entries_.size(); offset += entries_[index++].bytes) {
    if (entries_[index].kind != kind) continue;
    if (index >= summaries_.size()) {
      system::filtered(receive, wanted)(frame_at(offset, entries_[index].bytes));
    } else if (!wanted || wanted(summaries_[index])) {
      const std::vector<std::byte> record = frame_at(offset, entries_[index].bytes);
      if (system::RecordSummary::of(record) != summaries_[index])
        fail(fmt::format("is corrupt: the record at byte {} does not match its summary", offset));
      receive(record);
    }
  }
}

}  // namespace myriad::io
