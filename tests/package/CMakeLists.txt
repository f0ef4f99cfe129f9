# A project of its own, which takes Weft as a user's would. check.sh builds it both ways.
cmake_minimum_required(VERSION 3.28)
project(outside LANGUAGES CXX)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

if(WEFT_URL)
  include(FetchContent)
  FetchContent_Declare(weft GIT_REPOSITORY ${WEFT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(weft)
elseif(NOT TARGET weft::weft)
  find_package(weft 0.1 REQUIRED COMPONENTS ${PARTS} OPTIONAL_COMPONENTS nonesuch)
endif()

# Weft's headers must be quiet even where they are not taken for the system's.
set(CMAKE_NO_SYSTEM_FROM_IMPORTED ON)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror)

add_executable(squares squares.cpp)
target_link_libraries(squares PRIVATE weft::weft)
weft_add_shaders(squares NAMESPACE outside SOURCES squares.comp)

if(TARGET weft::inspector AND TARGET weft::reload AND TARGET weft::text AND TARGET weft::wireframe)
  add_executable(parts parts.cpp)
  target_link_libraries(parts PRIVATE weft::capture weft::inspector weft::reload weft::text weft::wireframe)
endif()
