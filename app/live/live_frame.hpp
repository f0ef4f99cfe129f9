// A frame file's resources and uses, as refs of a frame on a device. What the passes do is up to the caller.
#pragma once

#include <weft/gpu.hpp>

#include <filesystem>

namespace weft::app {

/// Restates a valid frame in terms that one small set of shaders can run: buffers are used in whole words,
/// colour formats hold floats, and a raster pass with no attachment is a compute pass.
[[nodiscard]] Result<plan::FrameDescription> make_runnable(plan::FrameDescription frame);
[[nodiscard]] Result<plan::FrameDescription> load_runnable(const std::filesystem::path& path);

/// A use, with what declaring it needs to know of its resource.
struct LiveUse : plan::Use {
    LiveUse(const plan::FrameDescription& frame, const plan::Use& use);

    bool is_image;
    bool is_whole;
};

/// The attachments of a raster pass, gathered one use at a time.
class TargetList {
public:
    void add(Access access, const Attachment& attachment);
    /// Valid while this lives.
    [[nodiscard]] Targets targets() const { return {.color = {colors_.data(), count_}, .depth = depth_}; }

private:
    std::array<Attachment, max_color_targets> colors_;
    std::size_t count_ = 0;
    Attachment depth_;
};

/// Owns the imports. The description outlives it.
class LiveResources {
public:
    /// Imports start as zeros, but the words of a buffer start as `first_word(id)`.
    [[nodiscard]] static Result<LiveResources>
    create(const Device& device, const plan::FrameDescription& description,
           FunctionRef<std::uint32_t(plan::ResourceId)> first_word);

    /// Adds every resource to the frame, which the refs below then belong to. Allocates nothing.
    void declare(Frame& frame);

    [[nodiscard]] ImageRef image(const LiveUse& use) const {
        const ImageRef whole = refs_[use.resource].image;
        return use.is_whole ? whole : whole.mips(use.mips).layers(use.layers);
    }
    [[nodiscard]] BufferRef<std::uint32_t> words(const LiveUse& use) const {
        const BufferRef<std::uint32_t> whole = refs_[use.resource].words;
        return use.is_whole ? whole : whole.slice(use.bytes.offset.count / 4, use.bytes.size.count / 4);
    }

    /// Declares the use on a pass, whether or not a command of the pass makes it.
    void declare_use(const auto& pass, const LiveUse& use) const {
        use.is_image ? pass.uses(image(use), use.access, use.effect)
                     : pass.uses(words(use), use.access, use.effect);
    }

private:
    struct Import {
        Image image{};
        Buffer<std::uint32_t> words{};
    };
    struct Refs {
        ImageRef image{};
        BufferRef<std::uint32_t> words{};
    };

    explicit LiveResources(const plan::FrameDescription& description) : description_(&description) {}

    const plan::FrameDescription* description_;
    std::vector<Import> imports_; ///< In the order of the description.
    Table<plan::ResourceId, Refs> refs_;
};

} // namespace weft::app
