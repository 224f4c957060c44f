find_package(glfw3 3.4 QUIET)
# imgui's own CMake package would also ask for SDL and the Vulkan SDK.
find_path(MYRIAD_IMGUI_INCLUDE_DIR imgui_impl_glfw.h)
find_library(MYRIAD_IMGUI_LIBRARY imgui)
if(NOT glfw3_FOUND OR NOT MYRIAD_IMGUI_INCLUDE_DIR OR NOT MYRIAD_IMGUI_LIBRARY)
  message(STATUS "Leaving out the viewer, which needs GLFW 3.4 and Dear ImGui")
  return()
endif()

# The program loads this only for `myriad view`, so that a run needs no window system's libraries.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(myriad_viewer MODULE ${sources})
myriad_unity_build(myriad_viewer)
target_precompile_headers(myriad_viewer REUSE_FROM myriad_precompiled)
target_include_directories(myriad_viewer SYSTEM PRIVATE ${WEBGPU_INCLUDE_DIR} ${MYRIAD_IMGUI_INCLUDE_DIR})
target_link_libraries(myriad_viewer PRIVATE myriad::myriad myriad_internals glfw ${MYRIAD_IMGUI_LIBRARY} ${WEBGPU_LIBRARY})
set_target_properties(myriad_viewer PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/myriad
  INSTALL_RPATH "$ORIGIN/..;$ORIGIN")
add_dependencies(myriad_modules myriad_viewer)
