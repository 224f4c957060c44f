# Builds against an install or a bundle: cmake -B build -DCMAKE_PREFIX_PATH=DIR. Each example checks its own result.
cmake_minimum_required(VERSION 3.25)
project(myriad_examples LANGUAGES CXX)
if(NOT TARGET myriad::myriad)
  find_package(myriad REQUIRED)
endif()

foreach(name ten_million_particles workgroup_barrier storage_barrier two_dispatches own_device)
  add_executable(myriad_example_${name} ${name}.cpp)
  target_link_libraries(myriad_example_${name} PRIVATE myriad::myriad)
endforeach()
