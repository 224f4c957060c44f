#pragma once
// State as named records of bytes, which checkpoints hold. A record is a run of fields and then an array. Its
// layout is part of the file format, so a change needs a migration in "io/checkpoint". Numbers are
// little-endian.

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "myriad/error.hpp"

namespace myriad::system {

using Bytes = std::span<const std::byte>;

/// Numbers one after another, with no padding.
template <class... Numbers>
std::vector<std::byte> fields(const Numbers&... numbers) {
  static_assert((std::is_arithmetic_v<Numbers> && ...));
  std::vector<std::byte> bytes((sizeof(Numbers) + ...));
  std::byte* next = bytes.data();
  ((std::memcpy(next, &numbers, sizeof(Numbers)), next += sizeof(Numbers)), ...);
  return bytes;
}

/// Takes numbers off the front of a record.
template <class... Numbers>
void take_fields(Bytes& bytes, Numbers&... numbers) {
  static_assert((std::is_arithmetic_v<Numbers> && ...));
  if (bytes.size() < (sizeof(Numbers) + ...))
    throw InputError("the checkpoint has a record that is too short");
  ((std::memcpy(&numbers, bytes.data(), sizeof(Numbers)), bytes = bytes.subspan(sizeof(Numbers))), ...);
}

template <class Item>
std::vector<Item> items_of(Bytes bytes) {
  std::vector<Item> items(bytes.size() / sizeof(Item));
  if (!items.empty())
    std::memcpy(static_cast<void*>(items.data()), bytes.data(), items.size() * sizeof(Item));
  return items;
}

/// Takes a record's name, its fields and its array. Every rank has one, so what all ranks know is to be
/// written by the first alone.
using RecordSink = std::function<void(std::string_view name, Bytes head, Bytes body)>;

/// What can be known of a record without reading it, so that a rank may pass over those of the others.
struct RecordSummary {
  std::uint64_t bytes = 0;
  std::array<std::byte, 16> start{};  ///< Zeros follow a shorter record

  static RecordSummary of(Bytes record) {
    RecordSummary summary{record.size()};
    std::ranges::copy(record.first(std::min(record.size(), summary.start.size())), summary.start.begin());
    return summary;
  }
  bool operator==(const RecordSummary&) const = default;
};
/// Is asked once about each record, just before that would be handed over. An empty one wants all.
using RecordFilter = std::function<bool(const RecordSummary&)>;
using RecordReceiver = std::function<void(Bytes)>;

/// Hands over the records of a name that are wanted, in order.
struct RecordSource {
  std::function<void(std::string_view name, const RecordReceiver&, const RecordFilter&)> read;

  void operator()(std::string_view name, const RecordReceiver& receive,
                  const RecordFilter& wanted = {}) const {
    read(name, receive, wanted);
  }
};

/// For a source that has to read a record in order to summarise it.
inline RecordReceiver filtered(const RecordReceiver& receive, const RecordFilter& wanted) {
  return [receive, wanted](Bytes record) {
    if (!wanted || wanted(RecordSummary::of(record))) receive(record);
  };
}

/// Reads the one record of a name. Returns whether there is one.
template <class... Numbers>
bool find_fields(const RecordSource& source, std::string_view name, Numbers&... numbers) {
  bool found = false;
  source(name, [&](Bytes bytes) {
    take_fields(bytes, numbers...);
    found = true;
  });
  return found;
}

/// The same for a record that must be there.
template <class... Numbers>
void read_fields(const RecordSource& source, std::string_view name, Numbers&... numbers) {
  if (!find_fields(source, name, numbers...))
    throw InputError("the checkpoint lacks the " + std::string(name));
}

/// For what a checksum cannot show: a value that Myriad never writes.
inline void require_sound_record(bool is_sound) {
  if (!is_sound) throw InputError("the checkpoint is corrupt: a record holds an impossible value");
}

inline bool is_a_time(double seconds) {
  return seconds >= 0 && seconds < 1e12;
}

}  // namespace myriad::system
