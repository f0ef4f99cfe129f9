weft_add_test(wireframe SOURCES wireframe_test.cpp USES test_support weft::wireframe)
weft_add_shaders(wireframe_test NAMESPACE weft::test::shaders SOURCES shaders/solid.vert)
