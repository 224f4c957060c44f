#pragma once

#include "io/scene/field.hpp"

namespace myriad::io {

View read_view(const Field& table);

}  // namespace myriad::io
