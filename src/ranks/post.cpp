#include "ranks/post.hpp"

#include <atomic>

#include "platform/shared_memory.hpp"

namespace myriad::ranks {
namespace {

// A line of the cache lies before each parcel in shared memory. Its first word is set while it is in use.
constexpr std::size_t header_bytes = 64;

std::atomic<std::uint32_t>& is_in_use(std::byte* header) {
  return *reinterpret_cast<std::atomic<std::uint32_t>*>(header);
}

/// With no bytes, the parcel follows as a message.
struct Notice {
  std::size_t first = 0;
  std::size_t bytes = 0;
};

}  // namespace

Post::Post(const Communicator& communicator) : communicator_(&communicator), memories_(communicator.size()) {
  platform::SharedName own;
  if (communicator.host_size() > 1)
    memories_[communicator.rank()] = platform::share_memory(shared_bytes, own);
  const std::vector<platform::SharedName> names = communicator.all_gather(own);
  std::vector<std::vector<int>> mapped(communicator.size());
  for (int rank = 0; rank < communicator.size(); ++rank) {
    if (rank == communicator.rank() || !communicator.shares_host_with(rank)) continue;
    memories_[rank] = platform::map_shared_memory(shared_bytes, names[rank]);
    if (memories_[rank]) mapped[rank] = {1};
  }
  for (const std::vector<int>& answer : communicator.all_to_all(mapped)) maps_own_.push_back(!answer.empty());
}

// The first gap that fits, so that the same pages serve again and again.
std::span<std::byte> Post::take_shared(std::size_t bytes) {
  std::byte* memory = memories_[communicator_->rank()].get();
  std::erase_if(lent_, [&](const auto& range) { return is_in_use(memory + range.first) == 0; });
  const std::size_t length = (bytes / header_bytes + 2) * header_bytes;
  std::size_t start = 0;
  for (const auto& [first, end] : lent_) {
    if (start + length <= first) break;
    start = end;
  }
  if (bytes == 0 || start + length > shared_bytes) return {};
  lent_[start] = start + length;
  is_in_use(memory + start) = 1;
  return {memory + start + header_bytes, bytes};
}

Parcel Post::make(int to, std::size_t bytes) {
  Parcel parcel;
  parcel.to_ = to;
  if (maps_own_[to]) parcel.shared_ = take_shared(bytes);
  if (parcel.shared_.empty()) {
    parcel.message_ = spare_.take(bytes);
    parcel.message_.resize(bytes);
  }
  return parcel;
}

void Post::send(Parcel parcel) {
  traffic_.bytes += parcel.bytes().size();
  if (maps_own_[parcel.to_]) {
    Notice notice{.bytes = parcel.shared_.size()};
    if (notice.bytes > 0) notice.first = parcel.shared_.data() - memories_[communicator_->rank()].get();
    communicator_->send(parcel.to_, to_message<Notice>({&notice, 1}));
  }
  if (parcel.shared_.empty()) communicator_->send(parcel.to_, std::move(parcel.message_));
}

Parcel Post::receive(int from) {
  Parcel parcel;
  if (memories_[from]) {
    const Ranks::Message message = communicator_->receive(from);
    const auto [first, bytes] = items_in<Notice>(message).front();
    parcel.shared_ = {memories_[from].get() + first, bytes};
  }
  if (parcel.shared_.empty()) parcel.message_ = communicator_->receive(from);
  return parcel;
}

void Post::give_back(Parcel parcel) {
  if (parcel.shared_.empty()) {
    spare_.give_back(std::move(parcel.message_));
  } else {
    is_in_use(parcel.shared_.data() - header_bytes) = 0;
  }
}

}  // namespace myriad::ranks
