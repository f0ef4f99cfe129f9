# Apart from gpu_test, because it needs VK_EXT_headless_surface, which few real drivers have.
weft_add_test(present SOURCES swapchain_test.cpp USES test_support)
