#pragma once
// A world's state as records of bytes, which checkpoints hold. Their layouts are part of the file format: to
// change one, add a kind. Numbers are little-endian.

#include <cstring>
#include <functional>
#include <span>
#include <vector>

#include "myriad/error.hpp"
#include "myriad/world.hpp"
#include "ranks/communicator.hpp"

namespace myriad::world {

enum class Record : std::uint8_t {
  scene = 1,
  run = 2,
  world = 3,
  fluid = 4,
  fluid_block = 5,  ///< A cell as 3 x int32, and particles as "space/store/stored.wgsl" has them
  sleep = 6,
  sleep_tiles = 7,
  plain = 8,
  plain_block =
      9,  ///< A source and a serial as 2 x uint64, and particles as "particles/record.wgsl" has them
  dry_clock = 10,
  solid_rows = 11,  ///< A part and its first row as 2 x uint64, and rows as Solids::save gives them
};

using Bytes = std::span<const std::byte>;
/// Takes a record in two parts.
using RecordSink = std::function<void(Record, Bytes head, Bytes body)>;
/// Hands over every record of a kind, in order.
using RecordSource = std::function<void(Record, const std::function<void(Bytes)>&)>;

const ranks::Communicator& communicator_of(const World& world);

/// Each rank gives its own particles, and rank 0 the rest. None waits for another.
void save_world(const World& world, const RecordSink& receive);
/// The scene must be the one that was saved, but for its duration.
World load_world(const Device& device, Scene scene, const RecordSource& source);

template <class Item>
Bytes bytes_of(const Item& item) {
  return std::as_bytes(std::span(&item, 1));
}

/// For what a checksum cannot show: a value that Myriad never writes.
inline void require_sound_record(bool is_sound) {
  if (!is_sound) throw InputError("the checkpoint is corrupt: a record holds an impossible value");
}

inline bool is_a_time(double seconds) {
  return seconds >= 0 && seconds < 1e12;
}

/// Takes an item off the front.
template <class Item>
Item take(Bytes& bytes) {
  if (bytes.size() < sizeof(Item)) throw InputError("the checkpoint has a record that is too short");
  Item item{};
  std::memcpy(static_cast<void*>(&item), bytes.data(), sizeof(Item));
  bytes = bytes.subspan(sizeof(Item));
  return item;
}

template <class Item>
std::vector<Item> items_of(Bytes bytes) {
  std::vector<Item> items(bytes.size() / sizeof(Item));
  if (!items.empty())
    std::memcpy(static_cast<void*>(items.data()), bytes.data(), items.size() * sizeof(Item));
  return items;
}

/// The one record of a kind, if there is one.
template <class Item>
std::optional<Item> find_record(const RecordSource& source, Record kind) {
  std::optional<Item> found;
  source(kind, [&](Bytes bytes) { found = take<Item>(bytes); });
  return found;
}

}  // namespace myriad::world
