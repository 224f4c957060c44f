find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(zstd REQUIRED)
# FindPNG would also ask for zlib's headers, which the shared libpng does not need.
find_path(MYRIAD_PNG_INCLUDE_DIR png.h REQUIRED)
find_library(MYRIAD_PNG_LIBRARY png REQUIRED)

add_library(myriad_io SHARED
  checkpoint/checkpoint.cpp
  checkpoint/record_file.cpp
  checkpoint/scene_values.cpp
  output/file.cpp
  output/folder.cpp
  output/folder_lock.cpp
  output/frame_writer.cpp
  output/ply.cpp
  output/png.cpp
  output/probe_table.cpp
  output/report.cpp
  output/series.cpp
  output/vtk.cpp
  output/write_queue.cpp
  run.cpp
  scene/field.cpp
  scene/keys.cpp
  scene/overrides.cpp
  scene/read_particles.cpp
  scene/read_scene.cpp
  scene/scene_file.cpp
  scene/spelling.cpp
  scene/syntax_hint.cpp
  scene/toml.cpp
  schedule.cpp)
add_library(myriad::io ALIAS myriad_io)
set_target_properties(myriad_io PROPERTIES EXPORT_NAME io)
target_include_directories(myriad_io PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(myriad_io SYSTEM PRIVATE ${MYRIAD_PNG_INCLUDE_DIR})
target_link_libraries(myriad_io
  PUBLIC myriad::myriad
  PRIVATE nlohmann_json::nlohmann_json ${MYRIAD_PNG_LIBRARY} Threads::Threads tomlplusplus::tomlplusplus
          zstd::libzstd_shared)
set_source_files_properties(output/report.cpp PROPERTIES COMPILE_DEFINITIONS MYRIAD_VERSION="${PROJECT_VERSION}")
