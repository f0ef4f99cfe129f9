find_package(benchmark CONFIG REQUIRED)

add_executable(plan_bench plan_bench.cpp)
weft_configure(plan_bench)
target_link_libraries(plan_bench PRIVATE plan_frames benchmark::benchmark)
