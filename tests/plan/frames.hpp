// Frames for the planner's tests and benchmarks: a builder, and generators of several shapes.
#pragma once

#include <weft/frame_description.hpp>

namespace weft::plan {

/// Resources are declared first, and then used whole unless the caller narrows the use.
class FrameBuilder {
public:
    FrameDescription frame;

    ResourceId buffer(std::string name, Bytes size = 1_KiB);
    ResourceId image(std::string name, Bytes size = 64_KiB, Format format = Format::rgba8,
                     std::uint32_t mips = 1, std::uint32_t layers = 1);
    /// Makes the resource an import.
    ResourceId imported(ResourceId id);

    /// Shader accesses are in the compute stage.
    [[nodiscard]] Use use(ResourceId id, Effect effect, Access access = Access::storage) const;
    [[nodiscard]] Use read(ResourceId id) const { return use(id, Effect::read); }
    [[nodiscard]] Use write(ResourceId id) const { return use(id, Effect::write); }
    [[nodiscard]] Use overwrite(ResourceId id) const { return use(id, Effect::overwrite); }
    [[nodiscard]] Use update(ResourceId id) const { return use(id, Effect::update); }
    /// As a colour or depth attachment, whichever its format is.
    [[nodiscard]] Use attach(ResourceId id, Effect effect) const;
    /// In a fragment shader.
    [[nodiscard]] Use sample(ResourceId id) const;

    PassId add(Pass pass, const std::vector<Use>& uses);
    PassId compute(std::string name, const std::vector<Use>& uses) {
        return add({.name = std::move(name)}, uses);
    }
    PassId raster(std::string name, const std::vector<Use>& uses) {
        return add({.name = std::move(name), .kind = PassKind::raster}, uses);
    }
    /// A compute pass that is never culled.
    PassId kept(std::string name, const std::vector<Use>& uses, Queue queue = Queue::graphics) {
        return add({.name = std::move(name), .queue = queue, .keep = true}, uses);
    }
};

Use with_bytes(Use use, std::uint64_t offset, std::uint64_t size);
Use with_subresources(Use use, Range mips, Range layers);

/// Each pass reads what the one before it wrote.
FrameDescription chain_frame(std::uint32_t passes);

/// Half the passes each write a buffer of their own, and the other half then read one each.
FrameDescription wide_frame(std::uint32_t passes);

/// The second half reads the first half's results in reverse, so lifetimes are long and nested.
FrameDescription nested_frame(std::uint32_t passes);

/// Passes write slices of one buffer, and then read them.
FrameDescription sliced_frame(std::uint32_t passes);

/// Each pass writes a resource of random size and reads up to three recent ones.
FrameDescription tangled_frame(std::uint32_t passes, std::uint64_t seed = 1, bool two_queues = false);

inline constexpr std::uint32_t passes_per_view = 65;

/// Views of a clustered deferred renderer, declared one after another or pass by pass.
FrameDescription views_frame(std::uint32_t views, bool interleaved = false);

} // namespace weft::plan
