#pragma once

#include "support/results.hpp"

#include <weft/fonts.hpp>

namespace weft::test {

inline Fonts load_fonts(std::initializer_list<const char*> paths = {WEFT_FONT}) {
    Fonts fonts;
    for (const char* path : paths) must(fonts.add(path));
    return fonts;
}

} // namespace weft::test
