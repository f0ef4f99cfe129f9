# How Weft's own targets are declared.

function(weft_configure target)
  target_compile_features(${target} PUBLIC cxx_std_23)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_BATCH_SIZE 8)
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # Designated initialisers leave fields out on purpose.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wconversion -Wno-sign-conversion
                                             -Wno-missing-field-initializers)
  endif()
endfunction()

# weft_add_part(name SOURCES ... [USES targets...] [PRIVATE targets...]) makes weft::name.
function(weft_add_part name)
  cmake_parse_arguments(PARSE_ARGV 1 part "" "" "SOURCES;USES;PRIVATE")
  add_library(weft_${name} ${part_SOURCES})
  add_library(weft::${name} ALIAS weft_${name})
  weft_configure(weft_${name})
  target_include_directories(weft_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                          PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(weft_${name} PUBLIC ${part_USES} PRIVATE ${part_PRIVATE})
endfunction()
