find_package(CLI11 REQUIRED)

set(demo_scene ${PROJECT_SOURCE_DIR}/scenes/demo.toml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${demo_scene})
file(READ ${demo_scene} demo_text)
file(CONFIGURE OUTPUT demo_scene.inc CONTENT "R\"toml(@demo_text@)toml\"\n" @ONLY)

add_library(myriad_units OBJECT units.cpp)
target_include_directories(myriad_units PUBLIC .)
target_link_libraries(myriad_units PUBLIC myriad::myriad)

add_executable(myriad_program
  check.cpp
  command_line.cpp
  demo.cpp
  device_arguments.cpp
  info.cpp
  main.cpp
  progress_display.cpp
  simulate.cpp)
set_target_properties(myriad_program PROPERTIES OUTPUT_NAME myriad)
target_include_directories(myriad_program PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(myriad_program PRIVATE myriad::io myriad_units CLI11::CLI11)
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_DEFINITIONS MYRIAD_VERSION="${PROJECT_VERSION}")
