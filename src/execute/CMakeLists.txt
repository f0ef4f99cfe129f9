weft_add_part(execute
  SOURCES cached_frame.cpp callback_roots.cpp command_buffers.cpp executor.cpp frame_checks.cpp gpu.cpp pass_recorder.cpp plan_cache.cpp
          recorder.cpp replay.cpp stretch_recorder.cpp submitter.cpp thread_pool.cpp timer.cpp
          transient_pool.cpp
  USES weft::frame)
