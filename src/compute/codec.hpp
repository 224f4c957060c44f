#pragma once

// WGSL for the types of "myriad/compute/record.hpp".

#include <map>
#include <string>

#include "myriad/compute/record.hpp"

namespace myriad::compute {

/// Whether WGSL can lay out an array of the type as the host does.
bool is_native(const Type& type);

/// Throws unless the record is native.
std::string declare_native_record(const Type& record);

/// The structs that some types need, each once.
class Structs {
 public:
  /// Throws an InputError if two different records have one name.
  void add(const Type& type);
  std::string wgsl() const;

 private:
  std::map<std::string, const Type*> records_;
};

enum class Storage : std::uint8_t {
  words,   ///< Nothing but 32-bit scalars, as a uniform of any type may be
  packed,  ///< Native if it can be, and otherwise words
  halves,  ///< The same, with the type f16
};

/// Declares the type PREFIXStored, with the host's bytes, and the functions
///   PREFIXdecode(stored) -> item
///   PREFIXencode(item, dither: u32) -> stored
/// They need "compute/fixed_point.wgsl".
std::string declare_codec(const std::string& prefix, const Type& type, Storage storage);

/// The scalars of a type, in order. `field` is the way to each, such as ".a[1].x", and `offset` counts
/// from the start of the whole.
std::vector<Type> leaves_of(const Type& type);

}  // namespace myriad::compute
