find_package(nlohmann_json CONFIG REQUIRED)

# The subcommands that run frame files on a device.
add_library(weft_live STATIC bench.cpp bench_frame.cpp check.cpp live_frame.cpp mix_frame.cpp omissions.cpp
                             script.cpp tape.cpp)
weft_configure(weft_live)
target_link_libraries(weft_live PRIVATE weft::weft weft::capture nlohmann_json::nlohmann_json)
target_sources(weft_live INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/allocation_counter.cpp)
weft_replaces_new(weft_live)
weft_add_shaders(weft_live NAMESPACE weft::app::live_shaders HEADER live_shaders.hpp
  SOURCES shaders/dots.frag shaders/dots.vert shaders/mix.comp shaders/mix.frag shaders/mix.vert
          shaders/work.comp shaders/work.frag shaders/work.vert)
