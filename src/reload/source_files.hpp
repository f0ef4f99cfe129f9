// The contents of the watched files. Contents are compared, as times miss quick saves and renamed files.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>

namespace weft::reload {

using Paths = std::set<std::filesystem::path>;

class SourceFiles {
public:
    using Text = std::optional<std::string>; ///< Nothing if the file cannot be read.

    /// The file as it last came to rest. It is watched from now on, even if it is absent.
    const Text& text(const std::filesystem::path& path);
    /// Reads every file again, and returns those that have come to rest with other contents.
    Paths scan();

private:
    struct File {
        Text settled{};
        Text seen{};
        unsigned equal_readings = 0;
    };

    std::map<std::filesystem::path, File> files_;
};

} // namespace weft::reload
