# How Weft's own targets are declared.

function(weft_configure target)
  target_compile_features(${target} PUBLIC cxx_std_23)
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # Designated initialisers leave fields out on purpose.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wconversion -Wno-sign-conversion
                                             -Wno-missing-field-initializers)
  endif()
  if(WEFT_PRECOMPILE)
    target_precompile_headers(${target} REUSE_FROM weft_precompiled)
  endif()
endfunction()

# Each part is exported alone, with a list of what it links, so that users need only what they ask for.
function(_weft_install_part name)
  set_target_properties(weft_${name} PROPERTIES EXPORT_NAME ${name})
  install(TARGETS weft_${name} EXPORT weft-${name} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT weft-${name} NAMESPACE weft:: FILE weft-${name}-targets.cmake
          DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/weft)
  list(JOIN ARGN " " links)
  set_property(GLOBAL APPEND_STRING PROPERTY WEFT_PART_LINKS "set(_weft_${name}_links ${links})\n")
endfunction()

# weft_add_part(name [SOURCES files...] [USES targets...] [PRIVATE targets...]) makes and installs
# weft::name, and finds the other libraries among the targets. Without sources it only gathers parts.
function(weft_add_part name)
  cmake_parse_arguments(PARSE_ARGV 1 part "" "" "SOURCES;USES;PRIVATE")
  foreach(library IN LISTS part_USES part_PRIVATE)
    if(NOT library MATCHES "^weft::")
      _weft_find(${library})
      if(NOT TARGET ${library})
        message(FATAL_ERROR "weft::${name} needs ${library}, which was not found")
      endif()
    endif()
  endforeach()

  if(part_SOURCES)
    add_library(weft_${name} ${part_SOURCES})
    weft_configure(weft_${name})
    target_include_directories(weft_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                            PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(weft_${name} PUBLIC ${part_USES} PRIVATE ${part_PRIVATE})
    set_target_properties(weft_${name} PROPERTIES
      VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
      INSTALL_RPATH $ORIGIN)
  else()
    add_library(weft_${name} INTERFACE)
    target_link_libraries(weft_${name} INTERFACE ${part_USES})
  endif()
  add_library(weft::${name} ALIAS weft_${name})

  if(WEFT_INSTALL)
    _weft_install_part(${name} ${part_USES} ${part_PRIVATE})
  endif()
endfunction()
