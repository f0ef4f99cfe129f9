find_package(glfw3 CONFIG REQUIRED)

add_executable(triangle triangle.cpp)
target_link_libraries(triangle PRIVATE weft::weft glfw)
weft_add_shaders(triangle NAMESPACE demo SOURCES triangle.vert triangle.frag)
