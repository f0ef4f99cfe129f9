add_library(weft_renderer STATIC camera.cpp culling.cpp geometry.cpp gpu_scene.cpp lighting.cpp pipelines.cpp
                                 post.cpp renderer.cpp shadows.cpp)
weft_configure(weft_renderer)
target_link_libraries(weft_renderer PUBLIC weft::weft weft_scene)

file(GLOB shaders CONFIGURE_DEPENDS shaders/*.comp shaders/*.frag shaders/*.vert)
weft_add_shaders(weft_renderer NAMESPACE weft::app::shaders HEADER renderer_shaders.hpp RELOAD SOURCES ${shaders})
