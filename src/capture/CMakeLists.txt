find_package(nlohmann_json 3.11 CONFIG REQUIRED)

# The report's page is compiled in, with its style and scripts inline.
file(READ page/report.css style)
file(READ page/map.js map_script)
file(READ page/report.js report_script)
file(READ page/report.html page)
string(CONFIGURE "${page}" page @ONLY)
configure_file(page/page.hpp.in page.hpp @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
             page/report.css page/map.js page/report.js page/report.html)

weft_add_part(capture
  SOURCES explain.cpp html_report.cpp json.cpp names.cpp random_frame.cpp read_frame.cpp text_reports.cpp
          write_frame.cpp write_plan.cpp
  USES weft::plan)
# Headers only, so users of the installed part do not need it.
target_link_libraries(weft_capture PRIVATE $<BUILD_LOCAL_INTERFACE:nlohmann_json::nlohmann_json>)
target_include_directories(weft_capture PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
