weft_add_test(scene SOURCES scene_test.cpp USES weft_scene)
weft_add_test(renderer SOURCES renderer_test.cpp USES weft_renderer test_support allocation_counter)
