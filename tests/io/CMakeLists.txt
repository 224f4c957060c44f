add_executable(myriad_io_tests
  file_test.cpp
  folder_test.cpp
  frame_writer_test.cpp
  key_reference_test.cpp
  key_table_test.cpp
  mesh_file_test.cpp
  motion_table_test.cpp
  overrides_test.cpp
  probe_table_test.cpp
  scene_errors_test.cpp
  scene_file_test.cpp
  schedule_test.cpp
  solid_scene_test.cpp
  subprocess_test.cpp
  units_test.cpp
  validate_test.cpp
  write_queue_test.cpp)
target_compile_definitions(myriad_io_tests PRIVATE MYRIAD_SCENES="${PROJECT_SOURCE_DIR}/scenes" MYRIAD_DOCS="${PROJECT_SOURCE_DIR}/docs")
target_link_libraries(myriad_io_tests PRIVATE myriad_objects myriad_io_objects myriad_units GTest::gtest_main rapidcheck_gtest)
myriad_discover_tests(myriad_io_tests LABELS host)

set(suites commands failures version1 outputs particles checkpoints exchange solids video)
if(TARGET myriad_viewer)
  list(APPEND suites viewer)
endif()
if(TARGET myriad_mpi)
  list(APPEND suites ranks)
endif()
foreach(suite IN LISTS suites)
  add_test(NAME Program.${suite}
    COMMAND Python3::Interpreter -B -m unittest test_${suite}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/program)
  # The cost starts these long suites first, so that no core waits for one of them at the end.
  set_tests_properties(Program.${suite} PROPERTIES ENVIRONMENT MYRIAD_PROGRAM=$<TARGET_FILE:myriad_program> COST 100)
endforeach()
