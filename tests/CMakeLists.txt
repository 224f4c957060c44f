find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_package(rapidcheck REQUIRED)
include(GoogleTest)
add_compile_options($<$<CONFIG:Release>:-O1>) # Tests spend their time in the library, and this builds in half the time.

myriad_add_precompiled_headers(myriad_tests_precompiled <fstream> <random> <gmock/gmock.h> <gtest/gtest.h>)
target_link_libraries(myriad_tests_precompiled PRIVATE GTest::gtest)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS slow_tests.txt)
file(STRINGS slow_tests.txt slow_tests REGEX "^[A-Z]")
list(JOIN slow_tests : slow_tests)

# Registers each test of TARGET. Those whose suite begins with "Long" make up the slow tier, with those listed above.
# Further arguments are properties of the others.
function(myriad_discover_tests target)
  myriad_unity_build(${target})
  target_precompile_headers(${target} REUSE_FROM myriad_tests_precompiled)
  set(environment RC_PARAMS=set:seed=1)
  if(MYRIAD_CPU_DRIVER)
    set(driver ENVIRONMENT VK_ADD_DRIVER_FILES=${MYRIAD_CPU_DRIVER})
  endif()
  set(properties ENVIRONMENT_MODIFICATION ${environment} ${driver})
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES TEST_FILTER -Long*:${slow_tests} PROPERTIES ${properties} ${ARGN})
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES TEST_FILTER Long*:${slow_tests} PROPERTIES ${properties} LABELS long)
endfunction()

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp gpu/*.cpp solids/*.cpp particles/*.cpp fluid/*.cpp materials/*.cpp whitewater/*.cpp world/*.cpp render/*.cpp meshing/*.cpp artists/*.cpp)
add_executable(myriad_tests ${sources})
target_include_directories(myriad_tests PRIVATE .)
target_compile_definitions(myriad_tests PRIVATE MYRIAD_SCENES="${PROJECT_SOURCE_DIR}/scenes")
target_link_libraries(myriad_tests PRIVATE myriad_objects myriad_io_objects nlohmann_json::nlohmann_json GTest::gmock_main rapidcheck_gtest)
myriad_discover_tests(myriad_tests)

# Those labelled `host` test the host's own code, and also run under the sanitizers.
file(GLOB sources CONFIGURE_DEPENDS base/*.cpp geometry/*.cpp space/*.cpp platform/*.cpp)
add_executable(myriad_host_tests ${sources} support/thread_ranks.cpp)
target_include_directories(myriad_host_tests PRIVATE .)
target_link_libraries(myriad_host_tests PRIVATE myriad_objects GTest::gmock_main rapidcheck_gtest)
myriad_discover_tests(myriad_host_tests LABELS host)

file(GLOB sources CONFIGURE_DEPENDS compute/*.cpp)
add_executable(myriad_compute_tests ${sources})
target_include_directories(myriad_compute_tests PRIVATE .)
target_link_libraries(myriad_compute_tests PRIVATE myriad_objects GTest::gmock_main)
myriad_discover_tests(myriad_compute_tests LABELS toolkit)

add_subdirectory(examples)
add_subdirectory(gpu/layer)
add_subdirectory(io)

if(TARGET myriad_python)
  add_test(NAME Python.module COMMAND Python3::Interpreter -B -m unittest WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/python)
  set_tests_properties(Python.module PROPERTIES ENVIRONMENT PYTHONPATH=${PROJECT_BINARY_DIR}/python COST 100)
endif()

add_test(NAME Library.exports COMMAND Python3::Interpreter -B -m unittest test_exports WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/ship)
set_property(TEST Library.exports PROPERTY ENVIRONMENT
  "MYRIAD_OBJECTS=$<JOIN:$<TARGET_OBJECTS:myriad_objects>,:>:$<JOIN:$<TARGET_OBJECTS:myriad_io_objects>,:>"
  "MYRIAD_LIBRARIES=$<TARGET_FILE:myriad>:$<TARGET_FILE:myriad_io>")

add_test(NAME Ship.examples COMMAND Python3::Interpreter -B -m unittest -k every_example WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/ship)
set_tests_properties(Ship.examples PROPERTIES ENVIRONMENT MYRIAD_BUILD=${PROJECT_BINARY_DIR} COST 50)

foreach(way bundle installed_package fetched_source wheel pip_from_git)
  add_test(NAME Ship.${way} COMMAND Python3::Interpreter -B -m unittest -k ${way} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/ship)
  set_tests_properties(Ship.${way} PROPERTIES LABELS long RUN_SERIAL ON TIMEOUT 3600)
endforeach()
