// Makes everything that outlives a frame. `Gpu` is a Device that also runs frames.
#pragma once

#include <weft/buffer.hpp>
#include <weft/device_options.hpp>
#include <weft/image.hpp>
#include <weft/pipeline.hpp>

namespace weft {

namespace detail {
class Store;
} // namespace detail

/// Resources to make inside one allocation. Weft does not order uses of resources that overlap there.
struct Group {
    struct PlacedImage {
        std::string_view name{};
        ImageInfo info{};
        Bytes offset{};
    };
    struct PlacedBuffer {
        std::string_view name{};
        ByteRange range{};
    };
    List<PlacedImage> images{};
    List<PlacedBuffer> buffers{};
};

/// In the order of the `Group`. Each keeps the allocation alive.
struct GroupResources {
    std::vector<Image> images{};
    std::vector<Buffer<std::byte>> buffers{};
};

/// Every function is thread-safe, and may be called while a frame is being declared. Names appear in
/// errors and debuggers. Uploads copy their data before they return, and take effect after all frames
/// submitted earlier and before all frames submitted later.
class Device {
public:
    // Buffers

    /// Starts as zeros.
    template <class T>
    [[nodiscard]] Result<Buffer<T>> create_buffer(std::string_view name, std::size_t count,
                                                  MemoryKind kind = MemoryKind::device) const {
        return wrap<Buffer<T>>(make_buffer(name, count, sizeof(T), kind, {}));
    }
    /// In device memory, starting as a copy of `values`.
    template <Values R>
    [[nodiscard]] Result<Buffer<ValueOf<R>>> create_buffer(std::string_view name, const R& values) const {
        return wrap<Buffer<ValueOf<R>>>(make_buffer(name, bytes_of(values)));
    }
    /// A copy of `values`, which must not hold refs of a frame.
    template <Values R>
    [[nodiscard]] Result<Asset<ValueOf<R>>> create_asset(std::string_view name, const R& values) const {
        return wrap<Asset<ValueOf<R>>>(make_buffer(name, bytes_of(values)));
    }
    /// Lets frames import the application's buffer. Adopt it once, and keep the handle.
    template <class T>
    [[nodiscard]] Result<Buffer<T>> adopt_buffer(std::string_view name, const ExternalBuffer& buffer) const {
        return wrap<Buffer<T>>(make_buffer(name, buffer));
    }
    /// To a `Buffer` or an `Asset`, from element `first` on.
    template <Values R>
    [[nodiscard]] Result<> upload(const detail::BufferHandle<ValueOf<R>>& buffer, const R& values,
                                  std::size_t first = 0) const {
        return upload_bytes(buffer.state().get(), bytes_of(values), first, sizeof(ValueOf<R>));
    }

    // Images

    /// Starts as zeros, unless its format is compressed.
    [[nodiscard]] Result<Image> create_image(std::string_view name, const ImageInfo& info) const;
    /// Lets frames import the application's image. Adopt it once: the handle remembers its layout.
    [[nodiscard]] Result<Image> adopt_image(std::string_view name, const ExternalImage& image) const;

    /// `texels` holds every mip, largest first; or mip 0 alone, and the rest are generated; or nothing,
    /// and the texture starts as zeros. Each mip is packed as an `ImageRegion` is.
    template <ImageType T = glsl::texture2D, Values R = std::span<const std::byte>>
    [[nodiscard]] Result<TextureOf<T>> create_texture(std::string_view name, const ImageInfo& info,
                                                      const R& texels = {}) const {
        return wrap<TextureOf<T>>(make_texture(name, info, T::view_type, bytes_of(texels), nullptr));
    }
    /// As `create_texture`, but on the transfer queue, beside running frames instead of between them.
    template <ImageType T = glsl::texture2D, Values R>
    [[nodiscard]] Result<StreamOf<T>> stream_texture(std::string_view name, const ImageInfo& info,
                                                     const R& texels) const {
        Fence arrival;
        WEFT_SET(auto made, make_texture(name, info, T::view_type, bytes_of(texels), &arrival));
        return StreamOf<T>(TextureOf<T>(std::move(made)), std::move(arrival));
    }
    /// To an `Image` or a `Texture`.
    template <Values R>
    [[nodiscard]] Result<> upload(const detail::ImageHandle& image, const R& texels,
                                  const ImageRegion& region = {}) const {
        return upload_texels(image.state().get(), bytes_of(texels), region);
    }
    /// Fills the other mips from mip 0, ordered as an upload is.
    [[nodiscard]] Result<> generate_mips(const detail::ImageHandle& image) const;

    /// Equal descriptions give the same sampler.
    [[nodiscard]] Result<Sampler> sampler(const SamplerInfo& info) const;

    // Pipelines. A root whose layout differs from a shader's is `root_mismatch`.

    /// Compiles it now.
    template <class Root>
    [[nodiscard]] Result<Compute<Root>> compute(const Shader& shader, List<Constant> constants = {}) const {
        return wrap<Compute<Root>>(make_compute(shader, constants, detail::layout_of<Root>()));
    }
    /// Checks the shaders now. The driver compiles them at the first draw, or in `prepare`.
    template <class Root>
    [[nodiscard]] Result<Graphics<Root>> graphics(const GraphicsInfo& info) const {
        return wrap<Graphics<Root>>(make_graphics(info, detail::layout_of<Root>()), info.state);
    }
    /// As `graphics`, with a vertex shader of Weft's.
    template <class Root>
    [[nodiscard]] Result<Fullscreen<Root>> fullscreen(const Shader& fragment, const DrawState& state = {},
                                                      List<Constant> constants = {}) const {
        return wrap<Fullscreen<Root>>(make_fullscreen(fragment, constants, detail::layout_of<Root>()), state);
    }
    /// Gives new code to every pipeline that has a shader of this name, from the next frame on. If any of
    /// them refuses it, all keep the old. Call it between frames. `Shader::set` must match too; it may be
    /// left empty while only one set has the name.
    [[nodiscard]] Result<> replace_shader(const Shader& shader) const;
    /// Writes `DeviceOptions::pipeline_cache_path` atomically.
    [[nodiscard]] Result<> save_pipeline_cache() const;

    // Memory

    /// What such a resource needs of its place in a group.
    [[nodiscard]] Result<MemoryRequirements> requirements(const ImageInfo& info) const;
    [[nodiscard]] Result<MemoryRequirements> requirements(Bytes buffer_size) const;
    /// Memory for `create_group`.
    [[nodiscard]] Result<Allocation> allocate(std::string_view name, const MemoryRequirements& requirements,
                                              MemoryKind kind = MemoryKind::device) const;
    /// The same from the application's memory, which outlives the resources made in it.
    [[nodiscard]] Allocation adopt_memory(const ExternalMemory& memory) const;
    /// Makes all of them or none, with undefined contents. A wrong size, alignment or memory type is
    /// `incompatible_memory`.
    [[nodiscard]] Result<GroupResources> create_group(const Allocation& memory, const Group& group) const;

    // Time

    /// Records raw commands now and submits them to the graphics queue, with full barriers on both sides.
    [[nodiscard]] Result<Fence> run(FunctionRef<void(VkCommandBuffer)> record) const;
    /// Starts at 0.
    [[nodiscard]] Result<Timeline> create_timeline(std::string_view name) const;
    /// The application's own timeline semaphore. Weft never destroys it.
    [[nodiscard]] Timeline adopt_timeline(VkSemaphore semaphore) const;
    /// Waits for all of Weft's work, uploads included, and frees what was waiting for that.
    [[nodiscard]] Result<> wait_idle() const;

    // The device itself

    /// The handles, the queues that exist and the enabled features. This, the properties and the name are
    /// valid while the device lives.
    [[nodiscard]] const ExternalDevice& vulkan() const;
    [[nodiscard]] const VkPhysicalDeviceProperties& properties() const;
    [[nodiscard]] const Features& features() const { return vulkan().features; }
    [[nodiscard]] std::string_view name() const { return properties().deviceName; }
    /// Whether the format has all of these with optimal tiling.
    [[nodiscard]] bool supports(Format format, VkFormatFeatureFlags2 features) const;
    /// For Weft's own parts.
    [[nodiscard]] detail::Store& store() const { return *store_; }

protected:
    explicit Device(std::shared_ptr<detail::Store> store) : store_(std::move(store)) {}

private:
    using MadeBuffer = Result<std::shared_ptr<detail::BufferState>>;
    using MadeProgram = Result<std::shared_ptr<detail::Program>>;
    using Data = std::span<const std::byte>;

    template <class Handle, class State, class... Rest>
    static Result<Handle> wrap(Result<State>&& made, const Rest&... rest) {
        if (!made) return std::unexpected(std::move(made).error());
        return Handle(*std::move(made), rest...);
    }

    MadeBuffer make_buffer(std::string_view name, std::size_t count, std::size_t stride, MemoryKind kind,
                           Data contents) const;
    MadeBuffer make_buffer(std::string_view name, Data contents) const;
    MadeBuffer make_buffer(std::string_view name, const ExternalBuffer& external) const;
    Result<> upload_bytes(detail::BufferState* buffer, Data data, std::size_t first,
                          std::size_t stride) const;
    Result<detail::SampledImage> make_texture(std::string_view name, ImageInfo info, ViewType type,
                                              Data texels, Fence* arrival) const;
    Result<> upload_texels(detail::ImageState* image, Data texels, const ImageRegion& region) const;
    MadeProgram make_compute(const Shader& shader, List<Constant> constants,
                             const detail::Layout& root) const;
    MadeProgram make_graphics(const GraphicsInfo& info, const detail::Layout& root) const;
    MadeProgram make_fullscreen(const Shader& fragment, List<Constant> constants,
                                const detail::Layout& root) const;

    std::shared_ptr<detail::Store> store_;
};

} // namespace weft
