#pragma once

#include <weft/error.hpp>

#include <format>

namespace weft {

// Out of line, so that the formatter is compiled once and stays off the paths that succeed.
[[gnu::cold]] Error make_error(ErrorCode code, std::string_view pattern, std::format_args arguments);

/// The failure to return from a function that yields a Result.
template <class... Args>
[[nodiscard]] std::unexpected<Error> fail(ErrorCode code, std::format_string<const Args&...> pattern,
                                          const Args&... arguments) {
    return std::unexpected(make_error(code, pattern.get(), std::make_format_args(arguments...)));
}

} // namespace weft
