add_library(myriad SHARED world/validate.cpp)
add_library(myriad::myriad ALIAS myriad)
target_include_directories(myriad PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE .)
