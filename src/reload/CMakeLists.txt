weft_add_part(reload SOURCES compile.cpp reloader.cpp source_files.cpp
              USES weft::weft PRIVATE weft_found::shaderc Threads::Threads)
