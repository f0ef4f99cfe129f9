find_package(nlohmann_json 3.11 CONFIG REQUIRED)

weft_add_part(capture
  SOURCES json.cpp names.cpp read_frame.cpp write_frame.cpp write_plan.cpp
  USES weft::base
  PRIVATE nlohmann_json::nlohmann_json)
