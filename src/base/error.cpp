#include "base/fail.hpp"

namespace weft {

Error make_error(ErrorCode code, std::string_view pattern, std::format_args arguments) {
    return {code, std::vformat(pattern, arguments)};
}

std::string_view to_string(ErrorCode code) {
    switch (code) {
    case ErrorCode::no_device: return "no_device";
    case ErrorCode::missing_feature: return "missing_feature";
    case ErrorCode::out_of_memory: return "out_of_memory";
    case ErrorCode::device_lost: return "device_lost";
    case ErrorCode::vulkan_failure: return "vulkan_failure";
    case ErrorCode::timeout: return "timeout";
    case ErrorCode::file_access: return "file_access";
    case ErrorCode::surface_lost: return "surface_lost";
    case ErrorCode::invalid_argument: return "invalid_argument";
    case ErrorCode::zero_size: return "zero_size";
    case ErrorCode::out_of_range: return "out_of_range";
    case ErrorCode::limit_exceeded: return "limit_exceeded";
    case ErrorCode::unsupported_format: return "unsupported_format";
    case ErrorCode::incompatible_view: return "incompatible_view";
    case ErrorCode::incompatible_memory: return "incompatible_memory";
    case ErrorCode::heap_full: return "heap_full";
    case ErrorCode::invalid_shader: return "invalid_shader";
    case ErrorCode::root_mismatch: return "root_mismatch";
    case ErrorCode::foreign_handle: return "foreign_handle";
    case ErrorCode::unwritten_read: return "unwritten_read";
    case ErrorCode::conflicting_uses: return "conflicting_uses";
    case ErrorCode::unsuitable_access: return "unsuitable_access";
    case ErrorCode::undeclared_use: return "undeclared_use";
    case ErrorCode::resource_busy: return "resource_busy";
    case ErrorCode::frame_open: return "frame_open";
    case ErrorCode::not_submitted: return "not_submitted";
    case ErrorCode::callback_failed: return "callback_failed";
    case ErrorCode::over_budget: return "over_budget";
    case ErrorCode::invalid_plan: return "invalid_plan";
    case ErrorCode::invalid_file: return "invalid_file";
    case ErrorCode::newer_version: return "newer_version";
    }
    return "unknown";
}

} // namespace weft
