#pragma once

#include <map>
#include <string>

#include "myriad/scene.hpp"

namespace myriad::io {

/// By key, as a scene file spells them, every value that a resumed run must keep: all but the duration.
/// Those at their default are left out, so that a key which a later release adds changes nothing here.
std::map<std::string, std::string> scene_values(const Scene& scene);

}  // namespace myriad::io
