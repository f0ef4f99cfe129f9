# The library needs no font. This one is for the command, the tests and the benchmark.
find_file(WEFT_FONT DejaVuSans.ttf PATH_SUFFIXES fonts share/fonts/truetype/dejavu share/fonts/TTF
          DOC "The font DejaVu Sans")

weft_add_part(text SOURCES atlas.cpp batch_cache.cpp font_store.cpp layout.cpp quad_maker.cpp run_cache.cpp
                           text_renderer.cpp
              USES weft::weft PRIVATE Freetype::Freetype weft_found::harfbuzz weft_found::raqm)
weft_add_shaders(weft_text NAMESPACE weft::text::shaders HEADER weft_text_shaders.hpp
                 SOURCES glyph.frag glyph.vert)
