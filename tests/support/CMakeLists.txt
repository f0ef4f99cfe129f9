add_library(test_support STATIC driver.cpp gpu_test.cpp)
weft_configure_test(test_support)
target_link_libraries(test_support PUBLIC weft::weft GTest::gmock)

# Replaces the global operator new, so only the programs that count link it.
add_library(allocation_counter OBJECT allocation_counter.cpp)
weft_configure(allocation_counter)
target_include_directories(allocation_counter PUBLIC ${PROJECT_SOURCE_DIR}/tests)
