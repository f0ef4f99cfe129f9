# What is installed besides the parts, and the archive of it all.

include(CMakePackageConfigHelpers)

function(_weft_install_config)
  set(destination ${CMAKE_INSTALL_LIBDIR}/cmake/weft)
  set(config ${PROJECT_BINARY_DIR}/package/weft-config.cmake)
  set(version ${PROJECT_BINARY_DIR}/package/weft-config-version.cmake)
  get_property(part_links GLOBAL PROPERTY WEFT_PART_LINKS)
  configure_package_config_file(cmake/weft-config.cmake.in ${config} INSTALL_DESTINATION ${destination}
    PATH_VARS CMAKE_INSTALL_INCLUDEDIR NO_SET_AND_CHECK_MACRO NO_CHECK_REQUIRED_COMPONENTS_MACRO)
  write_basic_package_version_file(${version} COMPATIBILITY SameMinorVersion)
  install(FILES ${config} ${version} cmake/dependencies.cmake cmake/shaders.cmake DESTINATION ${destination})
endfunction()

function(_weft_install_command)
  file(RELATIVE_PATH libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  set(search_path $ORIGIN/${libraries}:$ORIGIN/${libraries}/weft)
  set_target_properties(weft_command PROPERTIES INSTALL_RPATH ${search_path})
  install(FILES app/view/DejaVuSans-LICENSE.txt TYPE DOC) # The font is inside the command.
  if(NOT WEFT_BUNDLE)
    install(TARGETS weft_command)
    return()
  endif()

  install(TARGETS weft_command RUNTIME_DEPENDENCY_SET bundled)
  # conda-forge's ImGui links an SDL2 that opens SDL3 by name, which no scan can see.
  find_package(SDL3 CONFIG QUIET NO_CMAKE_SYSTEM_PATH)
  if(TARGET SDL3::SDL3-shared)
    install(IMPORTED_RUNTIME_ARTIFACTS SDL3::SDL3-shared RUNTIME_DEPENDENCY_SET bundled
            LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/weft)
  endif()
  install(RUNTIME_DEPENDENCY_SET bundled POST_EXCLUDE_REGEXES "^/(usr/)?lib"
          DESTINATION ${CMAKE_INSTALL_LIBDIR}/weft)
  # CMake keeps the search paths that the toolchain added, and they lead back to the originals.
  set(installed "\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${CMAKE_INSTALL_BINDIR}/weft")
  install(CODE "file(RPATH_SET FILE \"${installed}\" NEW_RPATH [[${search_path}]])")
endfunction()

# GLSL and C++ share some headers, so both kinds go into one folder.
install(DIRECTORY include/weft shaders/weft TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)
_weft_install_config()
if(WEFT_COMMAND)
  _weft_install_command()
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_SOURCE_GENERATOR "")
  set(CPACK_VERBATIM_VARIABLES ON)
  include(CPack)
endif()
