# Finds the libraries that Weft's parts link. The build and the installed package share this file.

cmake_policy(VERSION 3.28)

# For libraries that have no CMake package on most systems. Their pkg-config files are no help:
# HarfBuzz's asks for GLib's headers, which need not be installed.
function(_weft_import name header)
  string(TOUPPER WEFT_${name} prefix)
  find_path(${prefix}_INCLUDES ${header} PATH_SUFFIXES ${name} HINTS ${Vulkan_INCLUDE_DIRS})
  find_library(${prefix}_LIBRARY NAMES ${ARGN} HINTS ENV VULKAN_SDK PATH_SUFFIXES lib)
  if(${prefix}_INCLUDES AND ${prefix}_LIBRARY)
    add_library(weft_found::${name} UNKNOWN IMPORTED)
    set_target_properties(weft_found::${name} PROPERTIES
      IMPORTED_LOCATION ${${prefix}_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${${prefix}_INCLUDES})
  endif()
endfunction()

# Imports `target` if it can be found. One that the application has already defined is left as it is.
function(_weft_find target)
  if(TARGET ${target})
    return()
  elseif(target STREQUAL "weft_found::harfbuzz")
    _weft_import(harfbuzz hb.h harfbuzz)
  elseif(target STREQUAL "weft_found::raqm")
    _weft_import(raqm raqm.h raqm)
  elseif(target STREQUAL "weft_found::shaderc")
    _weft_import(shaderc shaderc/shaderc.hpp shaderc_shared shaderc)
  elseif(target MATCHES "^(.+)::")
    find_package(${CMAKE_MATCH_1} QUIET)
  endif()
endfunction()
