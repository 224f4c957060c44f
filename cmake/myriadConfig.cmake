include(${CMAKE_CURRENT_LIST_DIR}/myriadTargets.cmake)

# A program with a device of its own must use the wgpu-native that Myriad does. A bundle has it.
cmake_path(SET myriad_prefix NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../../..)
find_path(MYRIAD_WEBGPU_INCLUDE_DIR wgpu.h HINTS ${myriad_prefix}/include NO_CMAKE_PATH NO_CMAKE_ENVIRONMENT_PATH)
find_library(MYRIAD_WEBGPU_LIBRARY wgpu_native HINTS ${myriad_prefix}/lib NO_CMAKE_PATH NO_CMAKE_ENVIRONMENT_PATH)
if(MYRIAD_WEBGPU_INCLUDE_DIR AND MYRIAD_WEBGPU_LIBRARY)
  target_include_directories(myriad::myriad INTERFACE ${MYRIAD_WEBGPU_INCLUDE_DIR})
  target_link_libraries(myriad::myriad INTERFACE ${MYRIAD_WEBGPU_LIBRARY})
endif()
