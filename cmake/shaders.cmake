# weft_add_shaders(target NAMESPACE name [HEADER file] SOURCES files...
#                  [INCLUDE_DIRECTORIES dirs...] [DEFINITIONS NAME[=VALUE]...] [RELOAD])
#
# Compiles GLSL files, staged by their extensions, and embeds the SPIR-V in `target`. `blur.comp` becomes
# `extern const weft::Shader name::blur_comp`, declared in the generated header (default: shaders.hpp).
# A shader is rebuilt when it, or anything that it includes, changes.
# RELOAD also embeds the paths of the sources, as `name::sources`, for weft::ShaderReloader.

cmake_policy(VERSION 3.28)

# Sets the variable `name` to the C++ definition of an array of that name, which holds the list's items.
function(_weft_string_array list name)
  list(LENGTH ${list} count)
  list(TRANSFORM ${list} REPLACE "^(.+)$" "R\"weft(\\1)weft\"" OUTPUT_VARIABLE items)
  list(JOIN items ", " items)
  set(${name} "static constexpr std::array<std::string_view, ${count}> ${name}{${items}};\n" PARENT_SCOPE)
endfunction()

function(weft_add_shaders target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "RELOAD" "NAMESPACE;HEADER" "SOURCES;INCLUDE_DIRECTORIES;DEFINITIONS")
  if(NOT arg_NAMESPACE OR NOT arg_SOURCES OR arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "usage: weft_add_shaders(target NAMESPACE name SOURCES files...)")
  endif()
  if(NOT Vulkan_GLSLC_EXECUTABLE)
    message(FATAL_ERROR "weft_add_shaders needs glslc: install it, or set Vulkan_GLSLC_EXECUTABLE")
  endif()
  if(NOT arg_HEADER)
    set(arg_HEADER shaders.hpp)
  endif()
  set(declarations "")
  set(embedded "")
  set(files "")
  set(generated ${CMAKE_CURRENT_BINARY_DIR}/${target}_shaders)
  cmake_path(GET arg_HEADER STEM set_name)

  set(directories ${WEFT_SHADER_INCLUDES})
  foreach(directory IN LISTS arg_INCLUDE_DIRECTORIES)
    cmake_path(ABSOLUTE_PATH directory)
    list(APPEND directories ${directory})
  endforeach()
  list(TRANSFORM directories PREPEND -I OUTPUT_VARIABLE includes)
  list(TRANSFORM arg_DEFINITIONS PREPEND -D OUTPUT_VARIABLE definitions)

  foreach(source IN LISTS arg_SOURCES)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source FILENAME name)
    string(MAKE_C_IDENTIFIER ${name} symbol)
    set(words ${generated}/${set_name}_${symbol}.inc)
    # Not optimised: drivers do that, and the names that stay make errors readable.
    add_custom_command(
      OUTPUT ${words}
      COMMAND ${Vulkan_GLSLC_EXECUTABLE} --target-env=vulkan1.3 ${includes} ${definitions}
              -mfmt=num -MD -MF ${words}.d -o ${words} ${source}
      DEPENDS ${source}
      DEPFILE ${words}.d
      COMMENT "Compiling shader ${name}"
      VERBATIM)
    target_sources(${target} PRIVATE ${words})
    string(APPEND declarations "extern const weft::Shader ${symbol};\n")
    string(APPEND embedded
           "static constexpr std::uint32_t ${symbol}_code[] = {\n#include \"${set_name}_${symbol}.inc\"\n};\n"
           "constinit const weft::Shader ${symbol}{\"${name}\", ${symbol}_code, \"main\", \"${arg_NAMESPACE}\"};\n")
    string(APPEND files "{&${symbol}, R\"weft(${source})weft\"},\n")
  endforeach()

  set(header weft/shader.hpp)
  if(arg_RELOAD)
    set(header weft/shader_sources.hpp)
    _weft_string_array(directories source_directories)
    _weft_string_array(arg_DEFINITIONS source_definitions)
    string(APPEND declarations "extern const weft::ShaderSources sources;\n")
    string(APPEND embedded
           "static constexpr weft::ShaderSources::File source_files[] = {\n${files}};\n"
           "${source_directories}${source_definitions}"
           "constinit const weft::ShaderSources sources{source_files, source_directories, source_definitions};\n")
  endif()

  file(CONFIGURE OUTPUT ${generated}/${arg_HEADER} @ONLY CONTENT
       "#pragma once\n#include <${header}>\nnamespace ${arg_NAMESPACE} {\n${declarations}}\n")
  file(CONFIGURE OUTPUT ${generated}/${set_name}.cpp @ONLY CONTENT
       "#include \"${arg_HEADER}\"\nnamespace ${arg_NAMESPACE} {\n${embedded}}\n")
  target_sources(${target} PRIVATE ${generated}/${set_name}.cpp)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${generated}>)
endfunction()
