find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(shaderc REQUIRED IMPORTED_TARGET shaderc)

weft_add_part(reload SOURCES compile.cpp reloader.cpp source_files.cpp
              USES weft::weft PRIVATE PkgConfig::shaderc Threads::Threads)
