weft_add_part(wireframe SOURCES debug_lines.cpp wireframe.cpp USES weft::weft)
weft_add_shaders(weft_wireframe NAMESPACE weft::wire::shaders HEADER weft_wireframe_shaders.hpp
                 SOURCES debug_lines.vert wire.frag wire_mesh.vert)
