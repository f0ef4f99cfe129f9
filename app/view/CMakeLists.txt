find_package(glfw3 CONFIG REQUIRED)
find_package(Threads REQUIRED)
if(NOT WEFT_FONT)
  message(FATAL_ERROR "The viewer needs DejaVuSans.ttf: set WEFT_FONT")
endif()

add_library(weft_view STATIC controls.cpp view_command.cpp viewer.cpp window.cpp)
weft_configure(weft_view)
target_compile_definitions(weft_view PRIVATE WEFT_FONT="${WEFT_FONT}")
target_link_libraries(weft_view PUBLIC weft_drawing
                                PRIVATE weft::inspector weft::reload weft::text weft::wireframe glfw Threads::Threads)
