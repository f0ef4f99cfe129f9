weft_add_test(reload SOURCES reload_test.cpp USES test_support weft::reload)
weft_add_shaders(reload_test NAMESPACE weft::test::first HEADER first_shaders.hpp SOURCES shaders/answer.comp
                 INCLUDE_DIRECTORIES shaders DEFINITIONS ANSWER=1 UNUSED RELOAD)
weft_add_shaders(reload_test NAMESPACE weft::test::second HEADER second_shaders.hpp SOURCES shaders/answer.comp
                 INCLUDE_DIRECTORIES shaders DEFINITIONS ANSWER=2)
