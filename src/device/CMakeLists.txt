find_path(WEFT_VMA_INCLUDE_DIR vk_mem_alloc.h HINTS ${Vulkan_INCLUDE_DIRS} PATH_SUFFIXES vma REQUIRED)

weft_add_part(device
  SOURCES adapter.cpp command_pool.cpp context.cpp features.cpp graveyard.cpp instance.cpp memory.cpp
          queue.cpp timeline.cpp vulkan.cpp ${CMAKE_CURRENT_BINARY_DIR}/vma.cpp
  USES weft::base Vulkan::Vulkan Threads::Threads)
target_include_directories(weft_device SYSTEM PRIVATE ${WEFT_VMA_INCLUDE_DIR})
target_compile_definitions(weft_device PRIVATE VMA_STATIC_VULKAN_FUNCTIONS=0 VMA_DYNAMIC_VULKAN_FUNCTIONS=1)

# An object of its own, so that a linker leaves it out where the application compiles VMA itself.
file(CONFIGURE OUTPUT vma.cpp CONTENT "#define VMA_IMPLEMENTATION\n#include <vk_mem_alloc.h>\n")
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/vma.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
