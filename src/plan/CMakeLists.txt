weft_add_part(plan
  SOURCES barriers.cpp check.cpp cull.cpp dependencies.cpp lifetimes.cpp pack.cpp pack_in_time_order.cpp
          peak.cpp place.cpp plan.cpp queues.cpp schedule.cpp scopes.cpp tasks.cpp
  USES weft::base weft::verify)
