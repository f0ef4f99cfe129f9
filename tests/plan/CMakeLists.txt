add_library(plan_frames STATIC frames.cpp)
weft_configure_test(plan_frames)
target_include_directories(plan_frames INTERFACE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(plan_frames PUBLIC weft::plan)

weft_add_test(plan SOURCES analyse_test.cpp barriers_test.cpp place_test.cpp schedule_test.cpp USES plan_frames)
