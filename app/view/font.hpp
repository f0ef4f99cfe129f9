#pragma once

#include <string_view>

namespace weft::app {

/// The bytes of DejaVuSans.ttf. They are compiled in, so that the command needs no file beside it.
extern const std::string_view embedded_font;

} // namespace weft::app
