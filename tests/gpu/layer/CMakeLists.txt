add_library(myriad_test_layer MODULE layer.cpp)
target_include_directories(myriad_test_layer SYSTEM PRIVATE ${VULKAN_INCLUDE_DIR})
file(GENERATE OUTPUT layer.json INPUT layer.json.in)
