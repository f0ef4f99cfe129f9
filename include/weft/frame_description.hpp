// A frame as plain data, with no shaders or commands: the planner's input and a frame file's content.
#pragma once

#include <weft/format.hpp>
#include <weft/table.hpp>

#include <span>
#include <string>

namespace weft::plan {

enum class ResourceId : std::uint32_t {};
enum class PassId : std::uint32_t {};
enum class UseId : std::uint32_t {};

enum class ResourceKind : std::uint8_t { buffer, image };

struct MemoryNeeds {
    Bytes size{};
    Bytes alignment{1};            ///< A power of two.
    std::uint32_t type_bits = ~0U; ///< The memory types that can hold it.
    bool dedicated = false;        ///< Requires a heap of its own.

    bool operator==(const MemoryNeeds&) const = default;
};

struct Resource {
    std::string name{};
    ResourceKind kind = ResourceKind::buffer;
    bool imported = false; ///< Outlives the frame, has contents from the start, and is not placed.
    Bytes size{};          ///< Of a buffer.
    Format format = Format::undefined;
    Extent extent{};
    std::uint32_t mips = 1;
    std::uint32_t layers = 1;
    std::uint32_t samples = 1;
    MemoryNeeds memory{}; ///< Of a transient.

    bool operator==(const Resource&) const = default;
};

/// The route by which a pass reaches a resource.
enum class Access : std::uint8_t {
    sampled,
    storage,      ///< A storage image, or a buffer through a pointer.
    color,        ///< A colour attachment.
    depth,        ///< A depth or stencil attachment.
    resolve,      ///< The target of a multisample resolve, colour or depth.
    indirect,     ///< Arguments and counts.
    index,        ///< An index buffer.
    transfer,     ///< Copies, blits, fills and clears.
    acceleration, ///< An acceleration structure or its scratch, built or traced.
    build_input,  ///< Geometry or instances that an acceleration structure build reads.
    any,          ///< Every stage and access: a change of layout, or commands that Weft cannot see into.
};

/// What a use does to the contents of its range.
enum class Effect : std::uint8_t {
    read,
    write,     ///< Writes some or all. Earlier contents survive, but there need be none.
    overwrite, ///< Writes all. Earlier contents are dead.
    update,    ///< Reads, and writes some or all.
};

constexpr bool reads(Effect effect) {
    return effect == Effect::read || effect == Effect::update;
}
constexpr bool writes(Effect effect) {
    return effect != Effect::read;
}
constexpr bool is_attachment(Access access) {
    return access == Access::color || access == Access::depth || access == Access::resolve;
}

/// Ranges are explicit and never empty: `remaining` does not occur.
struct Use {
    ResourceId resource{};
    Access access = Access::storage;
    Effect effect = Effect::read;
    VkPipelineStageFlags2 stages = 0; ///< For `sampled`, `storage` and `acceleration`; others imply theirs.
    Range mips{0, 1};                 ///< Of an image.
    Range layers{0, 1};               ///< Of an image.
    ByteRange bytes{};                ///< Of a buffer.

    bool operator==(const Use&) const = default;
};

enum class PassKind : std::uint8_t { raster, compute, transfer };

struct Pass {
    std::string name{};
    PassKind kind = PassKind::compute;
    Queue queue = Queue::graphics;
    bool keep = false;          ///< Has side effects, so it is never culled.
    bool own_rendering = false; ///< A raster pass that must not share a rendering scope.
    bool waits = false;         ///< Waits for something outside the frame, so a submission starts with it.
    bool signals = false;       ///< Signals something outside, so it is kept and a submission ends with it.
    std::uint32_t first_use = 0;
    std::uint32_t use_count = 0;

    bool operator==(const Pass&) const = default;
};

struct DeviceLimits {
    Bytes granularity{1};        ///< `bufferImageGranularity`.
    Bytes max_allocation{~0ULL}; ///< The largest heap.

    bool operator==(const DeviceLimits&) const = default;
};

/// Means what running the passes one at a time, in order, would do. Within a pass, reads see the
/// contents from before it.
struct FrameDescription {
    std::string name{};
    Table<ResourceId, Resource> resources{};
    Table<PassId, Pass> passes{};
    Table<UseId, Use> uses{}; ///< Pass after pass. Attachments stand in the order of their slots.
    DeviceLimits limits{};

    [[nodiscard]] std::span<const Use> uses_of(PassId pass) const {
        return std::span(uses).subspan(passes[pass].first_use, passes[pass].use_count);
    }
    bool operator==(const FrameDescription&) const = default;
};

} // namespace weft::plan
