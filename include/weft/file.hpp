// Whole files, read with a limit and written all or not at all.
#pragma once

#include <weft/error.hpp>
#include <weft/units.hpp>

#include <filesystem>
#include <span>

namespace weft {

/// The bytes of a file or pipe. Fails with `file_access`, or with `limit_exceeded` past `limit`.
[[nodiscard]] Result<std::string> read_file(const std::filesystem::path& path, Bytes limit);

/// Writes a temporary file beside `path` and renames it, so a failure (`file_access`) leaves an existing
/// file as it was. Follows symbolic links and keeps permissions. Devices, pipes and `/dev/stdout` are
/// written directly.
[[nodiscard]] Result<> write_file(const std::filesystem::path& path, std::string_view contents);

[[nodiscard]] inline Result<> write_file(const std::filesystem::path& path,
                                         std::span<const std::byte> contents) {
    return write_file(path,
                      std::string_view(reinterpret_cast<const char*>(contents.data()), contents.size()));
}

} // namespace weft
