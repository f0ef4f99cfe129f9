// PNG and JPEG files, in memory.
#pragma once

#include <weft/error.hpp>
#include <weft/units.hpp>

#include <vector>

namespace weft::app {

/// Four bytes a texel, red first, in rows from the top.
struct Picture {
    Extent extent{};
    std::vector<std::uint8_t> rgba{};
};

inline constexpr std::uint32_t max_picture_side = 16384;

/// Decodes a PNG or JPEG file's bytes. An error gives the cause, but not the file's name.
[[nodiscard]] Result<Picture> decode_picture(std::string_view file);

/// A PNG file's bytes. Alpha is left out.
[[nodiscard]] Result<std::string> encode_png(const Picture& picture);

} // namespace weft::app
