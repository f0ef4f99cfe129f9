// Frames and plans as files (docs/files.md). Nothing here needs a device or keeps state.
#pragma once

#include <weft/plan.hpp>

#include <filesystem>

namespace weft::capture {

/// A frame file past one of these is refused with `limit_exceeded`.
namespace limits {
inline constexpr Bytes file_size = 256_MiB;
inline constexpr std::size_t nesting = 64;
inline constexpr std::size_t resources = 1'000'000;
inline constexpr std::size_t passes = 1'000'000;
inline constexpr std::size_t uses = 4'000'000;
inline constexpr std::size_t name_bytes = 4096;
inline constexpr Bytes resource_size = 1024_GiB;
} // namespace limits

/// Reads a frame file's text, estimating the memory that it leaves out. An error names the place. Whether
/// the uses make sense is for `plan::analyse` to say.
[[nodiscard]] Result<plan::FrameDescription> parse_frame(std::string_view json);

/// The same from a file or pipe; an error starts with the path.
[[nodiscard]] Result<plan::FrameDescription> load_frame(const std::filesystem::path& path);

/// The frame file's text. Reading it back gives an equal frame, except that the names are `unique_names`,
/// a signalling pass is kept, and a transient without a memory size gets an estimate.
[[nodiscard]] std::string frame_json(const plan::FrameDescription& frame);

/// Writes that text; on failure an existing file stays as it was.
[[nodiscard]] Result<> save_frame(const std::filesystem::path& path, const plan::FrameDescription& frame);

/// The plan file's text. `plan` was made for `frame`.
[[nodiscard]] std::string plan_json(const plan::FrameDescription& frame, const plan::Plan& plan);

/// What files and reports call a frame's parts.
struct Names {
    Table<plan::ResourceId, std::string> resources{};
    Table<plan::PassId, std::string> passes{};
};

/// The frame's own names, changed only where they are empty, repeated ("blur #2"), too long or not UTF-8.
[[nodiscard]] Names unique_names(const plan::FrameDescription& frame);

/// What a typical desktop driver would ask for, when there is no device to ask.
[[nodiscard]] plan::MemoryNeeds estimate_memory(const plan::Resource& resource);

} // namespace weft::capture
