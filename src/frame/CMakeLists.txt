weft_add_part(frame
  SOURCES compute.cpp copies.cpp counts.cpp declaration.cpp describe.cpp history.cpp imports.cpp passes.cpp raster.cpp
          readback.cpp refs.cpp roots.cpp snapshot.cpp structures.cpp transients.cpp use_checks.cpp
  USES weft::plan weft::resources)
