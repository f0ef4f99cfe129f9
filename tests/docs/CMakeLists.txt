# The code of the manual that no example holds. Building it is the test that it compiles.
find_package(glfw3 CONFIG REQUIRED)

add_library(docs_snippets OBJECT core.cpp parts.cpp)
weft_configure_test(docs_snippets)
target_compile_options(docs_snippets PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-Wno-unused-variable -Wno-unused-but-set-variable>)
target_link_libraries(docs_snippets PRIVATE weft_renderer weft::inspector weft::reload weft::text weft::wireframe glfw)
weft_add_shaders(docs_snippets NAMESPACE shaders SOURCES mesh.frag mesh.vert move.comp RELOAD)

add_test(NAME docs COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/check.cmake)
