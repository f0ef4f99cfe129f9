find_package(glfw3 CONFIG REQUIRED)
find_package(Threads REQUIRED)
if(NOT WEFT_FONT)
  message(FATAL_ERROR "The viewer needs DejaVuSans.ttf: set WEFT_FONT")
endif()

add_library(weft_view STATIC controls.cpp view_command.cpp viewer.cpp window.cpp)
weft_configure(weft_view)
target_link_libraries(weft_view PUBLIC weft_drawing
                                PRIVATE weft::inspector weft::reload weft::text weft::wireframe glfw Threads::Threads)

# The font is compiled in; DejaVuSans-LICENSE.txt is installed with the command.
file(READ ${WEFT_FONT} font_bytes HEX)
file(SIZE ${WEFT_FONT} font_size)
string(REGEX REPLACE ".." [[\\x\0]] font_bytes ${font_bytes})
configure_file(font.cpp.in font.cpp @ONLY)
target_sources(weft_view PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/font.cpp)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/font.cpp PROPERTIES
                            COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang>:-Wno-overlength-strings>)
