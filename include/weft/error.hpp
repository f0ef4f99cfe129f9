// Failures are values: a stable code, and a message that names the pass and the resource.
#pragma once

#include <cstdint>
#include <expected>
#include <string>
#include <string_view>
#include <utility>

namespace weft {

/// The numbers never change; docs/errors.md explains each.
enum class ErrorCode : std::uint16_t {
    // The device and the system
    no_device = 1,
    missing_feature = 2,
    out_of_memory = 3,
    device_lost = 4,
    vulkan_failure = 5,
    timeout = 6,
    file_access = 7,
    surface_lost = 8,
    // Arguments
    invalid_argument = 20,
    zero_size = 21,
    out_of_range = 22,
    limit_exceeded = 23,
    unsupported_format = 24,
    incompatible_view = 25,
    incompatible_memory = 26,
    heap_full = 27,
    // Shaders
    invalid_shader = 40,
    root_mismatch = 41,
    // Frames
    foreign_handle = 60,
    unwritten_read = 61,
    conflicting_uses = 62,
    unsuitable_access = 63,
    undeclared_use = 64,
    resource_busy = 65,
    frame_open = 66,
    not_submitted = 67,
    callback_failed = 68,
    over_budget = 69,
    invalid_plan = 70,
    // Files
    invalid_file = 80,
    newer_version = 81,
};

/// Programs decide by the code. The message is for people, and its words may change.
struct Error {
    ErrorCode code{};
    std::string message{}; ///< One line, except where it quotes a compiler.
};

/// What every function that can fail returns. Weft throws nothing of its own.
template <class T = void>
using Result = std::expected<T, Error>;

/// The enumerator's own name.
[[nodiscard]] std::string_view to_string(ErrorCode code);

} // namespace weft

/// Returns the error of a failed Result from the enclosing function.
#define WEFT_TRY(...)                                                    \
    do {                                                                 \
        if (auto weft_result = (__VA_ARGS__); !weft_result) [[unlikely]] \
            return std::unexpected(std::move(weft_result).error());      \
    } while (false)

/// As WEFT_TRY, but hands the value to `target`: `WEFT_SET(auto gpu, weft::Gpu::create());`.
#define WEFT_SET(target, ...) WEFT_SET_VIA(WEFT_JOIN(weft_result_, __LINE__), target, __VA_ARGS__)

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are declarations.
#define WEFT_SET_VIA(result, target, ...)                  \
    auto result = (__VA_ARGS__);                           \
    if (!result) [[unlikely]]                              \
        return std::unexpected(std::move(result).error()); \
    target = *std::move(result)
// NOLINTEND(bugprone-macro-parentheses)
#define WEFT_JOIN(a, b) WEFT_JOIN_TOKENS(a, b)
#define WEFT_JOIN_TOKENS(a, b) a##b
