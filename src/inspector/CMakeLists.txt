weft_add_part(inspector
  SOURCES cache_log.cpp image_page.cpp inspected.cpp inspector.cpp memory_page.cpp pass_pages.cpp
  USES weft::imgui
  PRIVATE weft::capture)
weft_add_shaders(weft_inspector NAMESPACE weft::inspector::shaders HEADER weft_inspector_shaders.hpp
                 SOURCES shaders/preview.frag INCLUDE_DIRECTORIES ../imgui/shaders)
