add_library(test_support STATIC driver.cpp gpu_test.cpp)
weft_configure_test(test_support)
target_link_libraries(test_support PUBLIC weft::weft GTest::gmock)

# Replaces the global operator new, so only the programs that count link it.
add_library(allocation_counter OBJECT allocation_counter.cpp)
weft_configure(allocation_counter)
weft_replaces_new(allocation_counter)
target_include_directories(allocation_counter PUBLIC ${PROJECT_SOURCE_DIR}/tests)

# CTest runs it before the tests, whose own output it shows only when they fail.
add_executable(which_device which_device.cpp)
weft_configure_test(which_device)
target_link_libraries(which_device PRIVATE weft::weft)
file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/CTestCustom.cmake
     CONTENT "set(CTEST_CUSTOM_PRE_TEST [[\"$<TARGET_FILE:which_device>\"]])\n")
