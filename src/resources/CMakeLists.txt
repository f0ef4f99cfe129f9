weft_add_part(resources
  SOURCES binder.cpp buffer_state.cpp bump_allocator.cpp device.cpp device_buffers.cpp device_images.cpp
          device_pipelines.cpp graphics_pipeline.cpp image_state.cpp image_views.cpp one_shots.cpp
          pipeline_cache.cpp placeholders.cpp pointer_uses.cpp program.cpp ray_pipeline.cpp readback_pool.cpp root_check.cpp sampler_cache.cpp
          slot_checks.cpp spirv.cpp
          store.cpp texture_heap.cpp transfers.cpp uploader.cpp
  USES weft::device)
weft_add_shaders(weft_resources NAMESPACE weft::detail::shaders HEADER weft_builtin_shaders.hpp
                 SOURCES weft_fullscreen.vert)
target_include_directories(weft_resources PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/shaders>)
