weft_add_test(base SOURCES file_test.cpp format_test.cpp USES weft::base)
