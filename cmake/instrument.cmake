# Builds that look for faults.

if(WEFT_FUZZ)
  set(WEFT_SANITIZE address,undefined)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
if(WEFT_SANITIZE)
  add_compile_options(-fsanitize=${WEFT_SANITIZE} -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${WEFT_SANITIZE})
endif()

# For a target that gives its users their own operator new, as a sanitizer's C++ runtime would too.
function(weft_replaces_new target)
  if(WEFT_SANITIZE)
    target_link_options(${target} INTERFACE -fno-sanitize-link-c++-runtime)
  endif()
endfunction()

if(WEFT_PRECOMPILE)
  # Clang accepts a precompiled header only with the setting that it was made with.
  add_compile_options(-fPIC)
  find_package(GTest CONFIG REQUIRED)
  file(CONFIGURE OUTPUT precompiled.cpp CONTENT "")
  add_library(weft_precompiled OBJECT ${PROJECT_BINARY_DIR}/precompiled.cpp)
  target_compile_features(weft_precompiled PRIVATE cxx_std_23)
  target_link_libraries(weft_precompiled PRIVATE GTest::gmock Vulkan::Headers)
  target_precompile_headers(weft_precompiled PRIVATE
    <algorithm> <chrono> <deque> <expected> <filesystem> <format> <functional> <map> <memory> <mutex>
    <random> <ranges> <span> <unordered_map> <vector> <gmock/gmock.h> <vulkan/vulkan_core.h>)
endif()

# For the parts that only compute: sanitized and unoptimised, they make their tests 50 times slower.
function(weft_optimise_when_sanitized target)
  if(WEFT_SANITIZE MATCHES address)
    target_compile_options(${target} PRIVATE -O1)
    set_target_properties(${target} PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
  endif()
endfunction()
