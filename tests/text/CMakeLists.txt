# A font without Arabic or Hebrew, to fall back from.
find_file(WEFT_TEST_LATIN_FONT Inconsolata-Regular.ttf PATH_SUFFIXES fonts REQUIRED)
if(NOT WEFT_FONT)
  message(FATAL_ERROR "The tests of text need DejaVuSans.ttf: set WEFT_FONT")
endif()

weft_add_test(text SOURCES layout_test.cpp text_test.cpp USES test_support weft::text)
target_compile_definitions(text_test PRIVATE WEFT_FONT="${WEFT_FONT}" WEFT_LATIN_FONT="${WEFT_TEST_LATIN_FONT}")
