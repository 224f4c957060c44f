#pragma once

#include "io/scene/reading.hpp"

namespace myriad::io {

/// The box, sphere or mesh that a table holds, where its scale, rotate and translate put it.
Shape read_shape(const Field& owner, Reading& reading, const AnimationChoice& animation = false);

/// Likewise its points, or its sheet.
/// The domain up to the owner's `level`.
Box read_pool(const Field& owner, Reading& reading);
Mesh read_terrain(const Field& owner, Reading& reading);
std::shared_ptr<const Points> read_points(const Field& owner, Reading& reading);
Sheet read_sheet(const Field& owner, Reading& reading);

/// Which animation of its mesh the table asks for.
AnimationChoice read_animation(const Field& owner);

}  // namespace myriad::io
