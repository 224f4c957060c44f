#pragma once

#include "deformable/solver/storage.hpp"

namespace myriad::deformable {

/// A cloth or soft body that is added to a running world meets the others where they are, and not where the
/// scene has them start. This writes the difference into `joinings`; see "deformable/contacts/stars.wgsl".
/// The storage has settled on the state of `previous`, with its rows of that table.
void write_joinings(const Storage& storage, const Model& model, const Network& previous, double unit);

}  // namespace myriad::deformable
