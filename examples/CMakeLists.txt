# The program in folder `name`. Its test compares what it prints with expected.txt there.
function(weft_add_example name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  file(GLOB shaders CONFIGURE_DEPENDS ${name}/*.comp ${name}/*.frag ${name}/*.vert)
  add_executable(${name} ${sources})
  weft_configure(${name})
  target_link_libraries(${name} PRIVATE weft::weft)
  weft_add_shaders(${name} NAMESPACE demo SOURCES ${shaders})
  add_test(NAME example_${name}
           COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:${name}>
                   -DEXPECTED=${CMAKE_CURRENT_SOURCE_DIR}/${name}/expected.txt
                   -P ${CMAKE_CURRENT_SOURCE_DIR}/check.cmake)
endfunction()

weft_add_example(compute)
weft_add_example(post_processing)
weft_add_example(gpu_driven)
weft_add_example(async_history)
weft_add_example(existing_engine)

# It needs a display, so tests/window runs it.
add_subdirectory(triangle)
