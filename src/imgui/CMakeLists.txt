weft_add_part(imgui SOURCES renderer.cpp textures.cpp USES weft::weft imgui::imgui)
weft_add_shaders(weft_imgui NAMESPACE weft::ui::shaders HEADER weft_imgui_shaders.hpp
                 SOURCES shaders/imgui.vert shaders/imgui.frag)
