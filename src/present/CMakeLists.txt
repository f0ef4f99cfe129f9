weft_add_part(present SOURCES chain.cpp surface.cpp swapchain.cpp USES weft::execute)
add_library(weft::weft ALIAS weft_present)
