add_executable(wide_bench changing.cpp choices.cpp draws.cpp main.cpp plain.cpp transfers.cpp)
weft_configure(wide_bench)
target_include_directories(wide_bench PRIVATE ${PROJECT_SOURCE_DIR}/app)
target_link_libraries(wide_bench PRIVATE weft::weft Vulkan::Vulkan)

set(sources shaders/sprite.vert shaders/step.comp)
weft_add_shaders(wide_bench NAMESPACE weft::wide::shaders SOURCES ${sources} shaders/relay.frag)
weft_add_shaders(wide_bench NAMESPACE weft::wide::plain_shaders HEADER plain_shaders.hpp DEFINITIONS PLAIN
                            SOURCES ${sources})

# That it still runs; its figures are not judged.
add_test(NAME wide_bench COMMAND wide_bench --quick)
