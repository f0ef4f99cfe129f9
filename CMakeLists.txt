cmake_minimum_required(VERSION 3.28)
project(weft VERSION 0.1.0 DESCRIPTION "A Vulkan render graph" LANGUAGES CXX)

option(WEFT_CAPTURE "Build frame files and reports (needs nlohmann_json)" ${PROJECT_IS_TOP_LEVEL})
option(WEFT_COMMAND "Build the weft command" ${PROJECT_IS_TOP_LEVEL})
option(WEFT_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})

set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_EXTENSIONS OFF)
if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()

find_package(Vulkan 1.3 REQUIRED)
include(cmake/shaders.cmake)
include(cmake/targets.cmake)

add_subdirectory(src/base)
add_subdirectory(src/plan)
add_subdirectory(src/verify)

if(WEFT_CAPTURE)
  add_subdirectory(src/capture)
endif()

if(WEFT_COMMAND)
  if(NOT WEFT_CAPTURE)
    message(FATAL_ERROR "WEFT_COMMAND needs WEFT_CAPTURE")
  endif()
  add_subdirectory(app)
endif()

if(WEFT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
