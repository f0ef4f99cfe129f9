// Commands as data. A pass's stream is a tag and a record, again and again. Equal streams record equal
// Vulkan commands, so a record holds nothing that changes while its meaning stays the same.
#pragma once

#include "base/byte_stream.hpp"
#include "frame/shape.hpp"
#include "resources/program.hpp"

#include <weft/commands.hpp>

namespace weft::detail {

/// A value with floats, as words: two of them are the same command if their bits are.
template <class T>
class Bits {
public:
    Bits() = default;
    Bits(const T& value) : words_(std::bit_cast<decltype(words_)>(value)) {}

    [[nodiscard]] T get() const { return std::bit_cast<T>(words_); }
    bool operator==(const Bits&) const = default;

private:
    std::array<std::uint32_t, sizeof(T) / 4> words_{};
};

enum class DataId : std::uint32_t {};

/// Bytes that a command names: in a graph resource, in the frame's data, or in an asset.
struct BufferOperand {
    enum class Source : std::uint32_t { none, resource, data, asset };

    Source source = Source::none;
    std::uint32_t index = 0; ///< A `ResourceId` or a `DataId`.
    const BufferState* asset = nullptr;
    Uid asset_uid{};
    ByteRange range{}; ///< Within the resource, the data or the asset.

    explicit operator bool() const { return source != Source::none; }
    bool operator==(const BufferOperand&) const = default;
};

namespace record {

struct BindProgram {
    const Program* program;
    Uid build;
};
struct BindGraphics {
    BindProgram program;
    Bits<DrawState> state;
    std::uint32_t unused = 0;
};
struct PushRoot {
    std::uint32_t offset; ///< Among the pass's roots.
};
struct PushRoots {
    BufferOperand roots;
};
struct BindIndices {
    BufferOperand indices;
    std::uint64_t index_bytes;
};
struct Dispatch {
    Extent groups;
};
struct DispatchIndirect {
    BufferOperand arguments;
};
struct Draw {
    DrawArguments arguments;
};
struct DrawIndexed {
    IndexedDrawArguments arguments;
};
struct DrawTasks {
    Extent groups;
};
struct DrawIndirect {
    BufferOperand arguments;
    BufferOperand count;
    std::uint32_t kind; ///< An `IndirectDraw::Kind`.
    std::uint32_t stride;
};

struct Target {
    LocalUse use = no_use;
    LocalUse resolve = no_use;
    VkBool32 clears = VK_FALSE;
    Bits<VkClearValue> value{};
};
/// First in the stream of a raster pass.
struct Rendering {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::uint32_t layers = 0;
    std::uint32_t view_mask = 0;
    std::array<Target, max_color_targets> color{};
    Target depth{};
};
struct Viewport {
    Bits<VkViewport> viewport;
};
struct Scissor {
    VkRect2D rect;
};
struct Callback {
    std::uint32_t index;
};

struct Clear {
    LocalUse image;
    Bits<VkClearValue> value;
};
struct Fill {
    BufferOperand buffer;
    std::uint64_t word;
};
struct CopyBuffer {
    BufferOperand from;
    BufferOperand to;
};
struct CopyImage {
    ResourceId from;
    ResourceId to;
    VkImageCopy region;
};
struct CopyTexels {
    BufferOperand buffer;
    ResourceId image;
    VkBool32 to_image;
    VkBufferImageCopy region;
};
struct Blit {
    ResourceId from;
    ResourceId to;
    VkImageBlit region;
    VkFilter filter;
};
struct ChangeLayout {
    ResourceId image;
    VkImageLayout from;
    VkImageLayout to;
};

struct GeometryLayout {
    VkGeometryTypeKHR type;
    Format format;
    std::uint32_t stride;
    std::uint32_t elements;
    std::uint32_t index_bytes;
    std::uint32_t primitives;
    std::uint64_t opaque;

    bool operator==(const GeometryLayout&) const = default;
};
/// Part of the `BuildStructure` that follows.
struct Geometry {
    BufferOperand elements;
    BufferOperand indices{};
    GeometryLayout layout{};
};
struct BuildStructure {
    BufferOperand target;
    BufferOperand scratch;
    VkBuildAccelerationStructureFlagsKHR flags;
    std::uint16_t of_instances;
    std::uint16_t refits;
};
struct Trace {
    const Program* program;
    Extent size;
    std::uint32_t unused = 0;
};

template <class... Records>
struct RecordList {
    using Tag = std::uint32_t;

    template <class Record>
    static void put(ByteStream& stream, const Record& record) {
        static_assert(std::has_unique_object_representations_v<Record>);
        constexpr std::array matches{std::is_same_v<Record, Records>...};
        constexpr Tag tag = std::ranges::find(matches, true) - matches.begin();
        static_assert(tag < matches.size());
        std::byte* to = stream.extend(sizeof tag + sizeof record);
        std::memcpy(to, &tag, sizeof tag);
        std::memcpy(to + sizeof tag, &record, sizeof record);
    }

    /// Calls `visit(record)` for each in turn, until it returns false.
    template <class Visit>
    static void for_each(const ByteStream& stream, Visit&& visit) {
        const std::byte* at = stream.bytes().data();
        const std::byte* const end = at + stream.size();
        for (bool go_on = true; go_on && at != end;) {
            const Tag tag = load<Tag>(at);
            at += sizeof tag;
            Tag candidate = 0;
            std::ignore =
                ((tag == candidate++ && (go_on = visit(load<Records>(at)), at += sizeof(Records), true)) ||
                 ...);
        }
    }
};

using All =
    RecordList<PushRoot, DrawIndexed, Draw, Dispatch, BindProgram, BindGraphics, PushRoots, BindIndices,
               DispatchIndirect, DrawTasks, DrawIndirect, Rendering, Viewport, Scissor, Callback, Clear, Fill,
               CopyBuffer, CopyImage, CopyTexels, Blit, ChangeLayout, Geometry, BuildStructure, Trace>;

} // namespace record

constexpr VkIndexType index_type(std::uint64_t index_bytes) {
    return index_bytes == 2 ? VK_INDEX_TYPE_UINT16 : VK_INDEX_TYPE_UINT32;
}
constexpr VkAccelerationStructureTypeKHR structure_type(bool of_instances) {
    return of_instances ? VK_ACCELERATION_STRUCTURE_TYPE_TOP_LEVEL_KHR
                        : VK_ACCELERATION_STRUCTURE_TYPE_BOTTOM_LEVEL_KHR;
}
[[nodiscard]] VkAccelerationStructureGeometryKHR to_vk(const record::GeometryLayout& layout,
                                                       VkDeviceAddress elements, VkDeviceAddress indices);
/// Lacks only the structure and the scratch.
[[nodiscard]] VkAccelerationStructureBuildGeometryInfoKHR
build_info(bool of_instances, VkBuildAccelerationStructureFlagsKHR flags,
           std::span<const VkAccelerationStructureGeometryKHR> geometry);
/// For a format of that kind.
[[nodiscard]] VkClearValue to_vk(const ClearValue& value, Format format);

} // namespace weft::detail
