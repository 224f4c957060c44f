find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp ../fuzz/*.cpp)
add_executable(myriad_io_tests ${sources} ../support/thread_ranks.cpp ${PROJECT_SOURCE_DIR}/src/mpi/liveness.cpp)
target_include_directories(myriad_io_tests PRIVATE ..)
target_compile_definitions(myriad_io_tests PRIVATE MYRIAD_SCENES="${PROJECT_SOURCE_DIR}/scenes" MYRIAD_DOCS="${PROJECT_SOURCE_DIR}/docs"
                           MYRIAD_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/program/fixtures/")
target_link_libraries(myriad_io_tests PRIVATE myriad_objects myriad_io_objects myriad_units draco::draco
                      meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json GTest::gmock_main rapidcheck_gtest)
myriad_discover_tests(myriad_io_tests LABELS host)

set(suites commands failures device stopping outputs particles checkpoints exchange links materials meshing plots solids video whitewater
           bench.LongCases slurm.Script usd.Stage usd.LongStage version1.Checkpoints version1.LongCheckpoints version1.LongScenes)
if(TARGET myriad_viewer)
  list(APPEND suites viewer)
endif()
if(TARGET myriad_mpi)
  list(APPEND suites ranks.Ranks ranks.LongRanks ranks.LongFaults cluster.LongCluster slurm.LongJob)
endif()
foreach(suite IN LISTS suites)
  add_test(NAME Program.${suite}
    COMMAND Python3::Interpreter -B -m unittest test_${suite}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/program)
  # The cost starts these long suites first, so that no core waits for one of them at the end.
  set_tests_properties(Program.${suite} PROPERTIES COST 100 ENVIRONMENT
    "MYRIAD_PROGRAM=$<TARGET_FILE:myriad_program>;MYRIAD_BUILD=${PROJECT_BINARY_DIR}")
  if(suite MATCHES "\\.Long|^ranks")
    set_tests_properties(Program.${suite} PROPERTIES LABELS long)
  endif()
endforeach()
