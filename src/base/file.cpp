#include "base/fail.hpp"

#include <weft/file.hpp>

#include <array>
#include <cerrno>
#include <fstream>

namespace weft {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() {
    return {errno != 0 ? errno : EIO, std::generic_category()};
}

std::unexpected<Error> cannot(std::string_view verb, const fs::path& path, std::error_code error) {
    return fail(ErrorCode::file_access, "cannot {} '{}': {}", verb, path.string(), error.message());
}

std::unexpected<Error> too_large(const fs::path& path, Bytes limit) {
    return fail(ErrorCode::limit_exceeded, "'{}' is larger than the limit of {}", path.string(),
                to_string(limit));
}

std::error_code write_and_close(std::ofstream& stream, std::string_view contents) {
    stream.write(contents.data(), static_cast<std::streamsize>(contents.size()));
    stream.close();
    return stream ? std::error_code{} : last_error();
}

/// The regular file, perhaps yet to be made, that `path` leads to; nothing if it cannot be replaced.
std::optional<fs::path> replaceable_target(fs::path path) {
    std::error_code error;
    const fs::file_type type = fs::status(path, error).type();
    if (type != fs::file_type::regular && type != fs::file_type::not_found) return std::nullopt;
    while (fs::is_symlink(path, error)) {
        // Such a link stands for an open descriptor, whose owner would be left with the old file.
        if (fs::canonical(path.parent_path(), error).string().starts_with("/proc/")) return std::nullopt;
        path = path.parent_path() / fs::read_symlink(path, error);
    }
    return path;
}

std::error_code replace(const fs::path& target, std::string_view contents) {
    std::error_code ignored;
    const fs::file_status old = fs::status(target, ignored);
    // Renaming would get round a file's write protection.
    if (fs::exists(old) && !std::ofstream(target, std::ios::app)) return last_error();

    fs::path temporary;
    std::ofstream stream;
    for (int attempt = 0; !stream.is_open(); ++attempt) {
        temporary = target.parent_path() / std::format(".weft-{}.tmp", attempt);
        errno = 0;
        stream.open(temporary, std::ios::binary | std::ios::noreplace);
        if (!stream.is_open() && errno != EEXIST) return last_error();
    }
    if (fs::exists(old)) fs::permissions(temporary, old.permissions(), ignored);
    std::error_code error = write_and_close(stream, contents);
    if (!error) fs::rename(temporary, target, error);
    if (error) fs::remove(temporary, ignored);
    return error;
}

std::error_code append(const fs::path& path, std::string_view contents) {
    std::ofstream stream(path, std::ios::binary | std::ios::app);
    return stream ? write_and_close(stream, contents) : last_error();
}

} // namespace

Result<std::string> read_file(const fs::path& path, Bytes limit) {
    errno = 0;
    std::ifstream stream(path, std::ios::binary);
    if (!stream) return cannot("read", path, last_error());

    std::string contents;
    std::error_code no_size;
    if (const std::uintmax_t size = fs::file_size(path, no_size); !no_size) {
        if (size > limit.count) return too_large(path, limit);
        contents.reserve(size);
    }
    std::array<char, 16384> block{};
    while (stream) {
        const auto count = static_cast<std::size_t>(stream.read(block.data(), block.size()).gcount());
        if (contents.size() + count > limit.count) return too_large(path, limit);
        contents.append(block.data(), count);
    }
    if (stream.bad()) return cannot("read", path, last_error());
    return contents;
}

Result<> write_file(const fs::path& path, std::string_view contents) {
    const std::optional<fs::path> target = replaceable_target(path);
    errno = 0;
    if (const std::error_code error = target ? replace(*target, contents) : append(path, contents))
        return cannot("write", path, error);
    return {};
}

} // namespace weft
