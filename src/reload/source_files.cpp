#include "reload/source_files.hpp"

#include <weft/file.hpp>

namespace weft::reload {
namespace {

constexpr Bytes largest_source = 16_MiB;
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

SourceFiles::Text read_source(const std::filesystem::path& path) {
    Result<std::string> text = read_file(path, largest_source);
    if (!text) return std::nullopt;
    if (text->starts_with(byte_order_mark)) text->erase(0, byte_order_mark.size());
    return *std::move(text);
}

/// A file that is gone or empty is most likely in the middle of being saved.
unsigned readings_to_settle(const SourceFiles::Text& text) {
    return text && !text->empty() ? 2 : 20;
}

} // namespace

const SourceFiles::Text& SourceFiles::text(const std::filesystem::path& path) {
    const auto [entry, is_new] = files_.try_emplace(path);
    File& file = entry->second;
    if (is_new) file.settled = file.seen = read_source(path);
    return file.settled;
}

Paths SourceFiles::scan() {
    Paths changed;
    for (auto& [path, file] : files_) {
        Text now = read_source(path);
        file.equal_readings = now == file.seen ? file.equal_readings + 1 : 1;
        file.seen = std::move(now);
        if (file.equal_readings == readings_to_settle(file.seen) && file.seen != file.settled) {
            file.settled = file.seen;
            changed.insert(path);
        }
    }
    return changed;
}

} // namespace weft::reload
