file(GLOB sources CONFIGURE_DEPENDS *.cpp)
file(GLOB shaders CONFIGURE_DEPENDS shaders/*.comp shaders/*.vert shaders/*.frag shaders/*.task shaders/*.mesh
     shaders/*.r*)

weft_add_test(gpu SOURCES ${sources} USES test_support allocation_counter)
weft_add_shaders(gpu_test NAMESPACE weft::test::shaders HEADER test_shaders.hpp SOURCES ${shaders})
