weft_add_part(base SOURCES error.cpp file.cpp format.cpp units.cpp USES Vulkan::Headers)
