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

if(WEFT_IMGUI)
  add_executable(imgui_bench imgui_bench.cpp)
  weft_configure(imgui_bench)
  target_link_libraries(imgui_bench PRIVATE weft::imgui benchmark::benchmark)
endif()

add_subdirectory(wide)
