weft_add_part(plan
  SOURCES barriers.cpp check.cpp cull.cpp dependencies.cpp goals.cpp levels.cpp moving_schedule.cpp orders.cpp
          pack.cpp peak.cpp place.cpp plan.cpp queues.cpp rendering_scopes.cpp schedule.cpp scopes.cpp
          search.cpp skyline.cpp stock.cpp tasks.cpp tenancies.cpp waits.cpp
  USES weft::base weft::verify)
weft_optimise_when_sanitized(weft_plan)
