# Not through pkg-config: HarfBuzz's file asks for GLib's headers, which need not be installed.
find_package(Freetype REQUIRED)
find_library(WEFT_HARFBUZZ_LIBRARY harfbuzz REQUIRED)
find_library(WEFT_RAQM_LIBRARY raqm REQUIRED)
find_path(WEFT_HARFBUZZ_INCLUDES hb.h PATH_SUFFIXES harfbuzz REQUIRED)
find_path(WEFT_RAQM_INCLUDES raqm.h REQUIRED)

# The library needs no font. This one is for the command, the tests and the benchmark.
find_file(WEFT_FONT DejaVuSans.ttf PATH_SUFFIXES fonts share/fonts/truetype/dejavu share/fonts/TTF
          DOC "The font DejaVu Sans")

weft_add_part(text SOURCES atlas.cpp batch_cache.cpp font_store.cpp layout.cpp quad_maker.cpp run_cache.cpp
                           text_renderer.cpp
              USES weft::weft PRIVATE Freetype::Freetype ${WEFT_HARFBUZZ_LIBRARY} ${WEFT_RAQM_LIBRARY})
target_include_directories(weft_text SYSTEM PRIVATE ${WEFT_HARFBUZZ_INCLUDES} ${WEFT_RAQM_INCLUDES})
weft_add_shaders(weft_text NAMESPACE weft::text::shaders HEADER weft_text_shaders.hpp
                 SOURCES glyph.frag glyph.vert)
