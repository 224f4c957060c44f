find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)
add_compile_options(-O1) # Tests spend their time in the library, and this builds in half the time.

# Registers each test of TARGET. Those whose suite begins with "Long" make up the slow tier.
# Further arguments are properties of the others.
function(myriad_discover_tests target)
  set(environment RC_PARAMS=set:seed=1)
  if(MYRIAD_CPU_DRIVER)
    set(driver ENVIRONMENT VK_ADD_DRIVER_FILES=${MYRIAD_CPU_DRIVER})
  endif()
  set(properties ENVIRONMENT_MODIFICATION ${environment} ${driver})
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES TEST_FILTER -Long* PROPERTIES ${properties} ${ARGN})
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES TEST_FILTER Long* PROPERTIES ${properties} LABELS long)
endfunction()

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp gpu/*.cpp geometry/*.cpp space/*.cpp solids/*.cpp particles/*.cpp fluid/*.cpp world/*.cpp render/*.cpp)
add_executable(myriad_tests ${sources})
target_include_directories(myriad_tests PRIVATE .)
target_compile_definitions(myriad_tests PRIVATE MYRIAD_SCENES="${PROJECT_SOURCE_DIR}/scenes")
target_link_libraries(myriad_tests PRIVATE myriad::io myriad_internals GTest::gmock_main rapidcheck_gtest)
myriad_discover_tests(myriad_tests)

file(GLOB sources CONFIGURE_DEPENDS compute/*.cpp)
add_executable(myriad_compute_tests ${sources})
target_include_directories(myriad_compute_tests PRIVATE .)
target_link_libraries(myriad_compute_tests PRIVATE myriad::myriad myriad_internals GTest::gmock_main)
myriad_discover_tests(myriad_compute_tests LABELS toolkit)

add_subdirectory(io)
