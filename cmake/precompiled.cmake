# Adds TARGET, which parses the headers that follow once, for the targets that name it after REUSE_FROM. It
# holds no code, because GCC refuses a precompiled header that was made with a definition which its user lacks.
function(myriad_add_precompiled_headers target)
  file(CONFIGURE OUTPUT ${target}.cpp CONTENT "")
  add_library(${target} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${target}.cpp)
  target_precompile_headers(${target} PRIVATE ${myriad_common_headers} ${ARGN})
  target_link_libraries(${target} PRIVATE myriad_internals)
endfunction()

# Most folders need these. None is the project's own, so that an edit never makes them stale.
set(myriad_common_headers
  <algorithm> <array> <bit> <chrono> <cmath> <deque> <filesystem> <functional> <map> <memory> <numeric> <optional>
  <ranges> <set> <span> <string> <unordered_map> <variant> <vector> <fmt/format.h> <glm/glm.hpp>)
