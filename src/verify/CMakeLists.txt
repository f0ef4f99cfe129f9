# A target of its own, so that it cannot come to share logic with the planner.
weft_add_part(verify
  SOURCES cells.cpp hazards.cpp liveness.cpp memory.cpp schedule.cpp scopes.cpp structure.cpp timeline.cpp
          verify.cpp
  USES weft::base)
weft_optimise_when_sanitized(weft_verify)
