weft_add_part(present SOURCES chain.cpp surface.cpp swapchain.cpp USES weft::execute)
