# The engine as WebAssembly, and the page around it, in site/. ./dev web configures this with Emscripten.
cmake_minimum_required(VERSION 3.26)
project(myriad_web LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
cmake_path(GET PROJECT_SOURCE_DIR PARENT_PATH root)
set(CMAKE_CXX_USE_RESPONSE_FILE_FOR_INCLUDES OFF) # The lint reads them from compile_commands.json.
set(site ${PROJECT_BINARY_DIR}/site)

include(${root}/cmake/precompiled.cmake)
include(${root}/cmake/unity.cmake)
include(${root}/src/sources.cmake)
list(FILTER sources EXCLUDE REGEX "vulkan_facts|host_device")
file(GLOB more_sources CONFIGURE_DEPENDS ${root}/src/io/scene/*.cpp ${root}/src/io/parsing/text.cpp ${root}/src/io/parsing/spelling.cpp engine/*.cpp webgpu/*.cpp)
add_executable(myriad ${sources} ${more_sources})
myriad_unity_build(myriad)
set_target_properties(myriad PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${site})
target_include_directories(myriad PRIVATE ${root}/include ${root}/src .)
target_include_directories(myriad SYSTEM PRIVATE ${MYRIAD_HEADERS})
target_compile_definitions(myriad PRIVATE FMT_HEADER_ONLY)
# The GPU does the work, so the host's code is optimised only a little. Sizes are counted in 64 bits, and those
# that index the host's memory fit its 32.
target_compile_options(myriad PRIVATE -O1 -fwasm-exceptions -Wno-c++11-narrowing)
target_precompile_headers(myriad PRIVATE ${myriad_common_headers})
target_compile_options(myriad PRIVATE "SHELL:-Xclang -fno-pch-timestamp") # Or ccache would never hit.
# JSPI suspends the C++ stack wherever the engine waits for the GPU.
target_link_options(myriad PRIVATE -O1 -fwasm-exceptions -lembind -sJSPI -sEXPORT_ES6 -sENVIRONMENT=web
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=8MB -sDYNAMIC_EXECUTION=0 -Wno-version-check -Wno-experimental
  --embed-file=${root}/scenes/vortex.wgsl@vortex.wgsl)
set_property(TARGET myriad APPEND PROPERTY LINK_DEPENDS ${root}/scenes/vortex.wgsl)

add_custom_target(page ALL
  COMMAND ${CMAKE_COMMAND} -E copy_directory_if_different ${PROJECT_SOURCE_DIR}/page ${site}
  COMMAND ${CMAKE_COMMAND} -E copy_directory_if_different ${root}/scenes ${site}/scenes)
