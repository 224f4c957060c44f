cmake_minimum_required(VERSION 3.25)
project(myriad VERSION 0.1.0 LANGUAGES CXX)

option(MYRIAD_BUILD_PROGRAM "Build the io library and the myriad program" ON)
option(MYRIAD_BUILD_TESTS "Build the tests, the examples and the lint tools" ${PROJECT_IS_TOP_LEVEL})

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_INSTALL_RPATH "$ORIGIN/../lib")
add_compile_options("$<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-Wall;-Wextra;-Wpedantic;-Wshadow>")

# The manifest of the environment's lavapipe, if it has one.
find_file(MYRIAD_CPU_DRIVER lvp_icd.${CMAKE_SYSTEM_PROCESSOR}.json PATH_SUFFIXES share/vulkan/icd.d NO_CMAKE_SYSTEM_PATH)

add_subdirectory(src)
if(MYRIAD_BUILD_PROGRAM)
  add_subdirectory(src/io)
  add_subdirectory(apps/myriad)
endif()
include(cmake/install.cmake)
if(MYRIAD_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(examples)
  add_subdirectory(tools/lint)
endif()
