find_package(assimp REQUIRED)
find_package(draco REQUIRED)
find_package(FastFloat REQUIRED)
find_package(glm REQUIRED)
find_package(LibLZMA REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(pugixml REQUIRED)
find_package(reproc++ REQUIRED)
find_package(Threads REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)
find_path(MYRIAD_LZ4_INCLUDE_DIR lz4.h REQUIRED)
find_library(MYRIAD_LZ4_LIBRARY lz4 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(myriad_io_objects OBJECT ${sources})
myriad_unity_build(myriad_io_objects)
set_target_properties(myriad_io_objects PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_precompile_headers(myriad_io_objects REUSE_FROM myriad_precompiled)
target_include_directories(myriad_io_objects SYSTEM PRIVATE ${MYRIAD_LZ4_INCLUDE_DIR})
target_link_libraries(myriad_io_objects
  PUBLIC myriad_internals
  PRIVATE assimp::assimp draco::draco FastFloat::fast_float LibLZMA::LibLZMA ${MYRIAD_LZ4_LIBRARY}
          meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json PNG::PNG pugixml::pugixml reproc++ Threads::Threads
          tomlplusplus::tomlplusplus ZLIB::ZLIB zstd::libzstd_shared)
target_compile_definitions(myriad_io_objects PUBLIC MYRIAD_HOLDS_IO PRIVATE MYRIAD_VERSION="${PROJECT_VERSION}")

add_library(myriad_io SHARED)
add_library(myriad::io ALIAS myriad_io)
set_target_properties(myriad_io PROPERTIES EXPORT_NAME io)
target_link_libraries(myriad_io PUBLIC myriad::myriad PRIVATE $<BUILD_INTERFACE:myriad_io_objects>)
