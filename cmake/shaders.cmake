# weft_add_shaders(target NAMESPACE name [HEADER file] SOURCES files...
#                  [INCLUDE_DIRECTORIES dirs...] [DEFINITIONS NAME[=VALUE]...])
#
# Compiles GLSL files, staged by their extensions, and embeds the SPIR-V in `target`. `blur.comp` becomes
# `extern const weft::Shader name::blur_comp`, declared in the generated header (default: shaders.hpp).
# A shader is rebuilt when it, or anything that it includes, changes.

find_program(WEFT_GLSLC glslc HINTS ${Vulkan_GLSLC_EXECUTABLE} $ENV{VULKAN_SDK}/bin REQUIRED)
cmake_path(SET weft_shader_includes NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../shaders)
set(WEFT_SHADER_INCLUDES ${weft_shader_includes} CACHE INTERNAL "Weft's GLSL includes")

function(weft_add_shaders target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "NAMESPACE;HEADER" "SOURCES;INCLUDE_DIRECTORIES;DEFINITIONS")
  if(NOT arg_NAMESPACE OR NOT arg_SOURCES OR arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "usage: weft_add_shaders(target NAMESPACE name SOURCES files...)")
  endif()
  if(NOT arg_HEADER)
    set(arg_HEADER shaders.hpp)
  endif()
  set(generated ${CMAKE_CURRENT_BINARY_DIR}/${target}_shaders)
  cmake_path(GET arg_HEADER STEM set_name)

  set(flags --target-env=vulkan1.3 -I${WEFT_SHADER_INCLUDES})
  foreach(directory IN LISTS arg_INCLUDE_DIRECTORIES)
    cmake_path(ABSOLUTE_PATH directory)
    list(APPEND flags -I${directory})
  endforeach()
  list(TRANSFORM arg_DEFINITIONS PREPEND -D OUTPUT_VARIABLE definitions)

  foreach(source IN LISTS arg_SOURCES)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source FILENAME name)
    string(MAKE_C_IDENTIFIER ${name} symbol)
    set(words ${generated}/${set_name}_${symbol}.inc)
    # Not optimised: drivers do that, and the names that stay make errors readable.
    add_custom_command(
      OUTPUT ${words}
      COMMAND ${WEFT_GLSLC} ${flags} ${definitions} -mfmt=num -MD -MF ${words}.d -o ${words} ${source}
      DEPENDS ${source}
      DEPFILE ${words}.d
      COMMENT "Compiling shader ${name}"
      VERBATIM)
    target_sources(${target} PRIVATE ${words})
    string(APPEND declarations "extern const weft::Shader ${symbol};\n")
    string(APPEND embedded
           "static constexpr std::uint32_t ${symbol}_code[] = {\n#include \"${set_name}_${symbol}.inc\"\n};\n"
           "constinit const weft::Shader ${symbol}{\"${name}\", ${symbol}_code};\n")
  endforeach()

  file(CONFIGURE OUTPUT ${generated}/${arg_HEADER} @ONLY CONTENT
       "#pragma once\n#include <weft/shader.hpp>\nnamespace ${arg_NAMESPACE} {\n${declarations}}\n")
  file(CONFIGURE OUTPUT ${generated}/${set_name}.cpp @ONLY CONTENT
       "#include \"${arg_HEADER}\"\nnamespace ${arg_NAMESPACE} {\n${embedded}}\n")
  target_sources(${target} PRIVATE ${generated}/${set_name}.cpp)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${generated}>)
endfunction()
