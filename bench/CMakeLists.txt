find_package(benchmark CONFIG REQUIRED)

add_executable(plan_bench plan_bench.cpp)
weft_configure(plan_bench)
target_link_libraries(plan_bench PRIVATE plan_frames benchmark::benchmark)

if(WEFT_TEXT)
  add_executable(text_bench text_bench.cpp)
  weft_configure(text_bench)
  target_compile_definitions(text_bench PRIVATE WEFT_FONT="${WEFT_FONT}")
  target_link_libraries(text_bench PRIVATE weft::text benchmark::benchmark)
endif()

add_subdirectory(wide)
