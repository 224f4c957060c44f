find_package(glm REQUIRED)
find_package(Threads REQUIRED)
find_path(WEBGPU_INCLUDE_DIR wgpu.h REQUIRED)
find_path(VULKAN_INCLUDE_DIR vulkan/vulkan_core.h REQUIRED)
find_library(WEBGPU_LIBRARY wgpu_native REQUIRED)

set(CMAKE_POSITION_INDEPENDENT_CODE ON)
include(sources.cmake)
include(platform/sources.cmake)

# What it takes to include the library's private headers.
add_library(myriad_internals INTERFACE)
target_include_directories(myriad_internals INTERFACE ${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(myriad_internals INTERFACE $<$<BOOL:${MYRIAD_ASSERTIONS}>:MYRIAD_ASSERTIONS>)
target_link_libraries(myriad_internals INTERFACE fmt::fmt glm::glm-header-only)

myriad_add_precompiled_headers(myriad_precompiled)

# Tests and tools link these objects in place of the shared library, and so reach what it hides. A program must
# never link both, or it would hold two copies of every static.
add_library(myriad_objects OBJECT ${sources} ${platform_sources})
myriad_unity_build(myriad_objects)
target_precompile_headers(myriad_objects REUSE_FROM myriad_precompiled)
target_compile_definitions(myriad_objects PUBLIC MYRIAD_HOLDS_CORE)
target_include_directories(myriad_objects SYSTEM PRIVATE ${WEBGPU_INCLUDE_DIR} ${VULKAN_INCLUDE_DIR})
target_link_libraries(myriad_objects PUBLIC myriad_internals ${WEBGPU_LIBRARY} ${CMAKE_DL_LIBS} Threads::Threads
                      $<$<PLATFORM_ID:Windows>:dxgi>)

add_library(myriad SHARED)
add_library(myriad::myriad ALIAS myriad)
target_compile_features(myriad PUBLIC cxx_std_20)
target_include_directories(myriad PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
target_link_libraries(myriad PRIVATE $<BUILD_INTERFACE:myriad_objects>)
# For a program with a device of its own. An install finds these again in cmake/myriadConfig.cmake.
target_include_directories(myriad SYSTEM INTERFACE $<BUILD_INTERFACE:${WEBGPU_INCLUDE_DIR}>)
target_link_libraries(myriad INTERFACE $<BUILD_INTERFACE:${WEBGPU_LIBRARY}>)
