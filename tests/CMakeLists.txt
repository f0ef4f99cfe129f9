find_package(GTest CONFIG REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)

function(weft_configure_test target)
  weft_configure(${target})
  # Optimising test bodies costs more build time than it saves in running them.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
endfunction()

# weft_add_test(name SOURCES ... USES targets...) makes the program name_test and one CTest test of it.
function(weft_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" "SOURCES;USES")
  add_executable(${name}_test ${test_SOURCES})
  weft_configure_test(${name}_test)
  target_link_libraries(${name}_test PRIVATE ${test_USES} GTest::gmock GTest::gtest_main)
  add_test(NAME ${name} COMMAND ${name}_test --gtest_brief=1)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1" TIMEOUT 600
                                          FAIL_REGULAR_EXPRESSION "\\[  SKIPPED \\]")
endfunction()

add_subdirectory(support)
add_subdirectory(base)
add_subdirectory(gpu)
if(WEFT_CAPTURE)
  add_subdirectory(capture)
  add_subdirectory(fuzz)
  add_subdirectory(verify)
endif()
if(WEFT_COMMAND)
  add_subdirectory(app)
  add_subdirectory(command)
endif()
