#pragma once
// Parsed once for the whole WebAssembly build.

#include <fmt/format.h>
#include <algorithm>
#include <deque>
#include <filesystem>
#include <functional>
#include <glm/glm.hpp>
#include <map>
#include <memory>
#include <ranges>
#include <set>
#include <string>
#include <unordered_map>
#include <variant>
#include <vector>
