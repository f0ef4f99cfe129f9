weft_add_test(base SOURCES format_test.cpp USES weft::base)
