find_package(glm REQUIRED)
find_package(Threads REQUIRED)
find_path(WEBGPU_INCLUDE_DIR wgpu.h REQUIRED)
find_path(VULKAN_INCLUDE_DIR vulkan/vulkan_core.h REQUIRED)
find_library(WEBGPU_LIBRARY wgpu_native REQUIRED)

include(sources.cmake)

# What it takes to include the library's private headers, as its tests and tools do.
add_library(myriad_internals INTERFACE)
target_include_directories(myriad_internals INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(myriad_internals INTERFACE fmt::fmt glm::glm-header-only)

add_library(myriad SHARED ${sources})
add_library(myriad::myriad ALIAS myriad)
myriad_unity_build(myriad)
target_compile_features(myriad PUBLIC cxx_std_20)
target_include_directories(myriad PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
target_include_directories(myriad SYSTEM PRIVATE ${WEBGPU_INCLUDE_DIR} ${VULKAN_INCLUDE_DIR})
target_link_libraries(myriad PRIVATE $<BUILD_INTERFACE:myriad_internals> ${WEBGPU_LIBRARY} ${CMAKE_DL_LIBS} Threads::Threads)
