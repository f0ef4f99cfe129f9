#include "scene/picture.hpp"

#include <png.h>
#include <turbojpeg.h>

#include <memory>

namespace weft::app {
namespace {

std::unexpected<Error> unreadable(const char* cause) {
    return std::unexpected(Error{ErrorCode::invalid_file, cause});
}

Result<Picture> blank_picture(std::uint32_t width, std::uint32_t height) {
    if (width > max_picture_side || height > max_picture_side) {
        return std::unexpected(
            Error{ErrorCode::limit_exceeded, "a side is longer than " + std::to_string(max_picture_side)});
    }
    return Picture{{width, height}, std::vector<std::uint8_t>(std::size_t{4} * width * height)};
}

Result<Picture> decode_png(std::string_view file) {
    png_image png{.version = PNG_IMAGE_VERSION};
    const std::unique_ptr<png_image, decltype(&png_image_free)> release(&png, png_image_free);
    if (png_image_begin_read_from_memory(&png, file.data(), file.size()) == 0) return unreadable(png.message);

    WEFT_SET(Picture picture, blank_picture(png.width, png.height));
    png.format = PNG_FORMAT_RGBA;
    png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB; // Otherwise libpng would brighten 16-bit files.
    if (png_image_finish_read(&png, nullptr, picture.rgba.data(), 0, nullptr) == 0)
        return unreadable(png.message);
    return picture;
}

Result<Picture> decode_jpeg(std::string_view file) {
    const std::unique_ptr<void, decltype(&tj3Destroy)> decoder(tj3Init(TJINIT_DECOMPRESS), tj3Destroy);
    void* jpeg = decoder.get();
    const auto* bytes = reinterpret_cast<const unsigned char*>(file.data());
    if (tj3DecompressHeader(jpeg, bytes, file.size()) != 0) return unreadable(tj3GetErrorStr(jpeg));

    WEFT_SET(Picture picture,
             blank_picture(tj3Get(jpeg, TJPARAM_JPEGWIDTH), tj3Get(jpeg, TJPARAM_JPEGHEIGHT)));
    if (tj3Decompress8(jpeg, bytes, file.size(), picture.rgba.data(), 0, TJPF_RGBA) != 0)
        return unreadable(tj3GetErrorStr(jpeg));
    return picture;
}

} // namespace

Result<Picture> decode_picture(std::string_view file) {
    if (file.starts_with("\x89PNG")) return decode_png(file);
    if (file.starts_with("\xFF\xD8")) return decode_jpeg(file);
    return unreadable("it is neither PNG nor JPEG");
}

Result<std::string> encode_png(const Picture& picture) {
    std::vector<std::uint8_t> rgb;
    rgb.reserve(picture.rgba.size() / 4 * 3);
    for (std::size_t index = 0; index < picture.rgba.size(); ++index)
        if (index % 4 != 3) rgb.push_back(picture.rgba[index]);

    png_image png{.version = PNG_IMAGE_VERSION,
                  .width = picture.extent.width,
                  .height = picture.extent.height,
                  .format = PNG_FORMAT_RGB,
                  .flags = PNG_IMAGE_FLAG_FAST}; // Packing it tighter takes longer than loading and drawing.
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    std::string file(size, '\0');
    if (png_image_write_to_memory(&png, file.data(), &size, 0, rgb.data(), 0, nullptr) == 0)
        return std::unexpected(Error{ErrorCode::invalid_argument, png.message});
    file.resize(size);
    return file;
}

} // namespace weft::app
