add_test(NAME command_plan COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/plan_test.sh $<TARGET_FILE:weft_command>
                                   ${PROJECT_SOURCE_DIR}/tests/frames)
add_test(NAME command_render COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/render_test.sh $<TARGET_FILE:weft_command>)
add_test(NAME command_live COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/live_test.sh $<TARGET_FILE:weft_command>
                                   ${PROJECT_SOURCE_DIR}/tests/frames)
