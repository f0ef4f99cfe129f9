#pragma once

#include "base/first_few.hpp"
#include "resources/resource_state.hpp"

#include <weft/image.hpp>

#include <map>

namespace weft::detail {

struct ImageSpec {
    ImageInfo info{}; ///< Normalised, and with its usage.
    bool concurrent = true;

    bool operator==(const ImageSpec&) const = default;
};

/// Works out `all_mips` and `volume`, and refuses what no device could make. It asks the device nothing.
[[nodiscard]] Result<ImageInfo> normalised(std::string_view name, ImageInfo info);
/// All that the device can do with such an image.
[[nodiscard]] VkImageUsageFlags every_image_usage(const Context& context, const ImageInfo& info);
/// Normalises, and fills in the usage if there is none.
[[nodiscard]] Result<ImageSpec> persistent_spec(const Context& context, std::string_view name,
                                                const ImageInfo& info);
/// Refuses what this device cannot make.
[[nodiscard]] Result<MemoryRequirements> requirements_of(const Context& context, std::string_view name,
                                                         const ImageSpec& spec);
/// `range` within `available`, with `remaining` worked out; nothing if it is empty or does not fit.
[[nodiscard]] std::optional<Range> normalised(Range range, std::uint32_t available);

struct Subresources {
    Range mips{};
    Range layers{};

    [[nodiscard]] bool contains(const Subresources& other) const {
        const auto covers = [](Range a, Range b) { return a.first <= b.first && b.end() <= a.end(); };
        return covers(mips, other.mips) && covers(layers, other.layers);
    }
    bool operator==(const Subresources&) const = default;
};

/// Normalised.
struct ViewKey {
    Subresources part{};
    Format format = Format::undefined;
    ViewType type{};
    VkImageUsageFlags usage = 0; ///< One bit.

    [[nodiscard]] auto tied() const {
        return std::tie(part.mips.first, part.mips.count, part.layers.first, part.layers.count, format,
                        type.shape, type.numeric, usage);
    }
    bool operator<(const ViewKey& other) const { return tied() < other.tied(); }
    bool operator==(const ViewKey&) const = default;
};

/// The view that a part has when no shader's type says otherwise.
[[nodiscard]] ViewType natural_view(const ImageInfo& info, Range layers, Format format);
/// As GLSL spells the type: "utexture2DArray".
[[nodiscard]] std::string glsl_name(ViewType type);
/// Whether an image can be seen that way; `incompatible_view` says why not.
[[nodiscard]] Result<> check_view(const Context& context, std::string_view name, const ImageInfo& info,
                                  const ViewKey& key);

struct View {
    VkImageView handle = VK_NULL_HANDLE;
    std::uint32_t slot = 0; ///< In the heap, for sampled and storage views.
};

class ImageState : public ResourceState {
public:
    /// Its layout is `UNDEFINED`.
    [[nodiscard]] static Result<std::unique_ptr<ImageState>> create(Store& store, std::string_view name,
                                                                    const ImageSpec& spec, const Home& home);
    ImageState(Store& owner, std::string_view image_name, const ExternalImage& image);
    ~ImageState() override;

    /// Made at first use, and kept as long as the image. Thread-safe.
    [[nodiscard]] Result<View> view(const ViewKey& key);
    void for_each_slot(FunctionRef<void(const ViewKey&, std::uint32_t)> visit);
    /// A view that the caller owns, with no slot.
    using ViewHandle = Owned<VkImageView, &Vulkan::vkDestroyImageView>;
    [[nodiscard]] Result<ViewHandle> make_view(const ViewKey& key) const;

    [[nodiscard]] Subresources whole() const { return {{0, info.mips}, {0, info.layers}}; }

    VkImage handle;
    const ImageInfo info;
    std::atomic<VkImageLayout> layout;    ///< Once all submitted work is done.
    std::atomic<bool> needs_mips = false; ///< Streamed, and its mips are still to be generated.
    bool is_texture = false;              ///< Any pass may sample it without saying so.

private:
    struct OwnedView {
        ViewHandle handle;
        std::uint32_t slot = 0;
    };

    using Handle = Owned<VkImage, &Vulkan::vkDestroyImage>;
    Handle owned_;
    std::mutex mutex_;
    std::map<ViewKey, OwnedView> views_;
    FirstFew<std::pair<const ViewKey, OwnedView>> first_views_;
};

} // namespace weft::detail
