// The records that make up a frame's shape: all that its plan depends on, and nothing else. Shapes are
// compared byte by byte, so these have no padding.
#pragma once

#include "resources/image_state.hpp"

#include <weft/frame_description.hpp>

namespace weft::detail {

using plan::PassId;
using plan::ResourceId;
using plan::UseId;

enum class PartId : std::uint32_t {};
/// Counts within one pass.
enum class LocalUse : std::uint32_t {};
inline constexpr LocalUse no_use{~0U};

/// In the frame's text of names.
struct Name {
    std::uint32_t offset = 0;
    std::uint32_t size = 0;
};

struct ResourceShape {
    Name name{};
    Bytes size{};
    Format format = Format::undefined; ///< `undefined` for a buffer.
    Extent extent{};
    std::uint32_t mips = 1;
    std::uint32_t layers = 1;
    std::uint32_t samples = 1;
    VkFlags usage = 0; ///< Of an import.
    bool volume = false;
    bool other_formats = false;
    bool imported = false;
    bool exclusive = false; ///< Only the graphics queue may use it.
    bool read_only = false;
    bool starts_empty = false; ///< An import whose contents the frame must not read before writing them.
    bool host_reads = false;
    bool is_structure = false; ///< An acceleration structure.

    [[nodiscard]] bool is_image() const { return format != Format::undefined; }
    [[nodiscard]] ImageInfo image_info() const {
        return {format, extent, mips, layers, samples, volume, other_formats, usage};
    }
    [[nodiscard]] static ResourceShape of(const ImageInfo& info) {
        return {{},          {},           info.format, info.extent, info.mips,
                info.layers, info.samples, info.usage,  info.volume, info.other_formats};
    }
};

/// What a ref names.
struct Part {
    ResourceId resource{};
    Format format = Format::undefined;
    Subresources subresources{{0, 1}, {0, 1}};
    ByteRange bytes{};

    bool operator==(const Part&) const = default;
};

struct UseShape {
    /// What the use needs beyond its synchronisation.
    enum class Needs : std::uint8_t { nothing, field_value, target_view };

    PartId part{};
    Access access = Access::storage;
    Effect effect = Effect::read;
    Needs needs = Needs::nothing;
    std::uint8_t view = 0; ///< Packed, so that a use fits one register: this is the hottest type there is.

    static constexpr std::uint8_t pack(ViewType type) {
        return static_cast<std::uint8_t>(std::to_underlying(type.shape) << 2 |
                                         std::to_underlying(type.numeric));
    }
    [[nodiscard]] ViewType view_type() const {
        return {static_cast<ViewShape>(view >> 2), static_cast<Numeric>(view & 3), access == Access::storage};
    }
    bool operator==(const UseShape& other) const {
        return std::bit_cast<std::uint64_t>(*this) == std::bit_cast<std::uint64_t>(other);
    }
};

struct PassShape {
    Name name{};
    VkPipelineStageFlags2 stages = 0; ///< In which its shaders run.
    PassKind kind = PassKind::compute;
    Queue queue = Queue::graphics;
    Queue furthest_queue = Queue::graphics; ///< The least able queue that can run its commands.
    bool keep = false;
    bool own_rendering = false;
    bool waits = false;
    bool signals = false;
    bool is_edge = false; ///< Changes an import's layout as the frame starts or ends.
};

} // namespace weft::detail
