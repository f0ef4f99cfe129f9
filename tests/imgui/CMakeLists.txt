weft_add_test(imgui SOURCES inspector_test.cpp renderer_test.cpp USES test_support weft::inspector weft::capture)
