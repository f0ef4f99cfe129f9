// From a declaration to the planner's input. This runs only for a shape that has no plan yet.
#pragma once

#include "frame/declaration.hpp"

#include <variant>

namespace weft::detail {

/// How to make a transient. Imports, and transients that no live pass uses, have nothing.
using TransientSpec = std::variant<std::monostate, BufferSpec, ImageSpec>;

/// Its uses are numbered pass after pass, each pass's in the order of its record. Memory is left open.
[[nodiscard]] Result<plan::FrameDescription> describe(const Declaration& frame);

/// Infers usage from the live passes, and asks the device what memory that takes.
[[nodiscard]] Result<Table<ResourceId, TransientSpec>>
specify_transients(const Declaration& frame, const plan::Graph& graph, plan::FrameDescription& description);

/// Refuses uses that the resource does not allow, or that conflict with others of the same pass.
[[nodiscard]] Result<> check_uses(const Declaration& frame, const plan::FrameDescription& description);

/// The usage bits that a use needs of an image or of a buffer; 0 for `Access::any`.
[[nodiscard]] VkFlags usage_for(const Declaration& frame, const UseShape& use);
/// The view through which a use sees an image.
[[nodiscard]] ViewKey view_for(const Declaration& frame, const UseShape& use);

} // namespace weft::detail
