weft_add_test(capture SOURCES frame_file_test.cpp report_test.cpp USES weft::capture)
target_compile_definitions(capture_test PRIVATE WEFT_FRAMES="${PROJECT_SOURCE_DIR}/tests/frames")
