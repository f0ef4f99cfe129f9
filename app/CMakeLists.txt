find_package(CLI11 CONFIG REQUIRED)

add_subdirectory(scene)
add_subdirectory(renderer)

add_library(weft_drawing STATIC drawing.cpp)
weft_configure(weft_drawing)
target_link_libraries(weft_drawing PUBLIC weft::capture weft_renderer)
add_subdirectory(view)

add_executable(weft_command main.cpp plan.cpp render_command.cpp)
weft_configure(weft_command)
set_target_properties(weft_command PROPERTIES OUTPUT_NAME weft)
target_link_libraries(weft_command PRIVATE weft_drawing weft_view CLI11::CLI11)
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS WEFT_VERSION="${PROJECT_VERSION}")

add_subdirectory(live)
target_link_libraries(weft_command PRIVATE weft_live)
