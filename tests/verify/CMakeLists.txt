weft_add_test(verify SOURCES mutation_test.cpp rules_test.cpp USES weft::capture)

add_executable(verify_random verify_random.cpp)
weft_configure(verify_random)
target_link_libraries(verify_random PRIVATE weft::capture)
add_test(NAME verify_random COMMAND verify_random 2000)
