#pragma once

#include "deformable/network.hpp"

namespace myriad::deformable {

/// Once the tangles are marked, writes the rows of "deformable/contacts/stars.wgsl". The cloths' faces come
/// first.
void add_stars(Network& network, const geometry::Triangles& surface);

}  // namespace myriad::deformable
