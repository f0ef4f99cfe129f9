# Runs PROGRAM under the validation layer, as it is and in checked mode. All that it prints must match the
# regular expression in the file EXPECTED, so any message of the layer is a failure.

file(READ ${EXPECTED} expected)
set(ENV{VK_INSTANCE_LAYERS} VK_LAYER_KHRONOS_validation)
set(ENV{VK_LAYER_VALIDATE_SYNC} 1)
set(ENV{VK_LAYER_REPORT_FLAGS} error,warn,perf)

foreach(seed IN ITEMS 0 1)
  set(ENV{WEFT_CHECK} ${seed})
  execute_process(COMMAND ${PROGRAM} RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
  if(NOT status EQUAL 0 OR NOT output MATCHES "^${expected}$")
    message(FATAL_ERROR "With WEFT_CHECK=${seed}, it ended with ${status} and printed:\n${output}")
  endif()
endforeach()
