add_library(plan_frames STATIC frames.cpp)
weft_configure_test(plan_frames)
target_include_directories(plan_frames INTERFACE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(plan_frames PUBLIC weft::plan)

weft_add_test(plan SOURCES analyse_test.cpp barriers_test.cpp place_test.cpp schedule_test.cpp USES plan_frames)
if(WEFT_CAPTURE)
  target_sources(plan_test PRIVATE frame_files_test.cpp)
  # Built alone, so that the linter finds a command with the definition below.
  set_source_files_properties(frame_files_test.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_link_libraries(plan_test PRIVATE weft::capture)
  target_compile_definitions(plan_test PRIVATE WEFT_FRAMES="${PROJECT_SOURCE_DIR}/tests/frames")
endif()
