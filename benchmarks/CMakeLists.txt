# myriad_versus_cub exists where nvcc does, and is built only when asked for.
add_library(myriad_versus_cub_main OBJECT EXCLUDE_FROM_ALL versus_cub.cpp)
target_include_directories(myriad_versus_cub_main PRIVATE ${PROJECT_SOURCE_DIR}/apps)
target_link_libraries(myriad_versus_cub_main PUBLIC myriad::myriad fmt::fmt)

find_program(MYRIAD_NVCC nvcc)
if(MYRIAD_NVCC)
  # A library of its own, so that the compiler which nvcc accepts need not be the project's.
  set(library ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/libmyriad_cub.so)
  add_custom_command(
    OUTPUT ${library}
    COMMAND ${MYRIAD_NVCC} -O3 -std=c++17 -gencode arch=compute_80,code=compute_80 -gencode arch=compute_90,code=sm_90
            -shared -Xcompiler -fPIC -Xlinker -soname=libmyriad_cub.so -o ${library} ${CMAKE_CURRENT_SOURCE_DIR}/cub_times.cu
    DEPENDS cub_times.cu cub_times.hpp
    VERBATIM)
  add_executable(myriad_versus_cub EXCLUDE_FROM_ALL ${library})
  target_link_libraries(myriad_versus_cub PRIVATE myriad_versus_cub_main ${library})
endif()

find_package(Jolt QUIET)
if(Jolt_FOUND)
  add_executable(myriad_jolt_tower EXCLUDE_FROM_ALL jolt_tower.cpp)
  target_include_directories(myriad_jolt_tower PRIVATE ${PROJECT_SOURCE_DIR}/apps)
  target_link_libraries(myriad_jolt_tower PRIVATE myriad::io fmt::fmt)
  # The package is a distribution build, but its target would add the definitions of this project's configuration.
  get_target_property(options Jolt::Jolt INTERFACE_COMPILE_OPTIONS)
  target_compile_options(myriad_jolt_tower PRIVATE ${options})
  target_compile_definitions(myriad_jolt_tower PRIVATE JPH_SHARED_LIBRARY JPH_CROSS_PLATFORM_DETERMINISTIC JPH_OBJECT_STREAM)
  target_link_libraries(myriad_jolt_tower PRIVATE $<TARGET_FILE:Jolt::Jolt>)
endif()

# It holds the engine itself, whose queue it times.
if(TARGET myriad_mpi AND LINUX)
  find_package(MPI QUIET COMPONENTS CXX)
  add_executable(myriad_ranks_model EXCLUDE_FROM_ALL ranks/card_clock.cpp ranks/links.cpp ranks/main.cpp ranks/trace.cpp
                                                     ranks/traced_ranks.cpp ${PROJECT_SOURCE_DIR}/src/mpi/mpi_ranks.cpp)
  target_compile_definitions(myriad_ranks_model PRIVATE MYRIAD_HOLDS_MPI OMPI_SKIP_MPICXX)
  target_link_libraries(myriad_ranks_model PRIVATE myriad_objects myriad_io_objects MPI::MPI_CXX)
endif()
