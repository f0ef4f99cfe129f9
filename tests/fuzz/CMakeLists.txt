# Declared even without WEFT_FUZZ, so that the linter knows how to compile it.
add_executable(frame_fuzzer EXCLUDE_FROM_ALL frame_fuzzer.cpp)
weft_configure(frame_fuzzer)
target_link_libraries(frame_fuzzer PRIVATE weft::capture)
target_link_options(frame_fuzzer PRIVATE -fsanitize=fuzzer)
