// Declaring a frame. It means what running its passes one at a time, in order, would do.
#pragma once

#include <weft/history.hpp>
#include <weft/pass.hpp>
#include <weft/readback.hpp>

namespace weft {

/// The layouts of an imported image at the edges of the frame.
struct Layouts {
    /// By default, what Weft remembers. `UNDEFINED` gives up the contents.
    std::optional<VkImageLayout> before{};
    VkImageLayout after = VK_IMAGE_LAYOUT_GENERAL;
};

/// Made by `Gpu::begin_frame` and ended by `Gpu::submit`; dropping it instead abandons it. One thread
/// uses it at a time. Declaring never fails on the spot: the first mistake is what `submit` returns.
///
/// Names, descriptions, uses and their order are the frame's shape, and an equal shape reuses its plan.
/// Root values and counts are no part of it. Resources may be dropped once they have been declared.
class Frame {
public:
    explicit Frame(std::shared_ptr<detail::Declaration> declaration) : declaration_(std::move(declaration)) {}
    Frame(Frame&&) noexcept = default;
    Frame& operator=(Frame&&) = delete;
    ~Frame();

    // Transients live in this frame alone, share memory, and have no contents until a pass writes them.

    /// Names are copied, and may repeat.
    [[nodiscard]] ImageRef image(std::string_view name, const ImageInfo& info);
    [[nodiscard]] ImageRef image(std::string_view name, Format format, Extent extent) {
        return image(name, {format, extent});
    }
    template <class T>
    [[nodiscard]] BufferRef<T> buffer(std::string_view name, std::size_t count = 1) {
        return BufferRef<T>(add_buffer(name, count, sizeof(T)));
    }
    /// A buffer, and a pass that fills it with zeros. Its size is a multiple of four bytes.
    template <class T>
    [[nodiscard]] BufferRef<T> zeroed(std::string_view name, std::size_t count = 1) {
        const BufferRef<T> made = buffer<T>(name, count);
        fill(made, 0);
        return made;
    }

    // Imports outlive the frame, so a pass that writes one is never culled. Importing again gives the
    // same ref.

    [[nodiscard]] ImageRef import(const Image& image, const Layouts& layouts = {});
    template <class T>
    [[nodiscard]] BufferRef<T> import(const Buffer<T>& buffer) {
        return BufferRef<T>(import_buffer(buffer.state().get()));
    }
    /// Read-only, for copies, blits and indirect arguments. Shaders need no import.
    template <class T>
    [[nodiscard]] ImageRef import(const TextureOf<T>& texture) {
        return import_texture(texture.state().get());
    }
    template <class T>
    [[nodiscard]] BufferRef<T> import(const Asset<T>& asset) {
        return BufferRef<T>(import_asset(asset.state().get()));
    }

    /// A read-only copy of the values as they are now. Its size is no part of the shape. If the elements
    /// have fields, every pass that is given the data uses what those name: this is how to give a shader
    /// a list of resources, or an array of roots.
    template <Values R>
    [[nodiscard]] BufferRef<ValueOf<R>> data(const R& values) {
        return BufferRef<ValueOf<R>>(add_data(bytes_of(values), detail::layout_of<ValueOf<R>>()));
    }

    /// Last frame's version of a resource and this frame's. `kept` owns both; ask for it once a frame.
    [[nodiscard]] Versions<ImageRef> history(History& kept, std::string_view name, const ImageInfo& info);
    template <class T>
    [[nodiscard]] Versions<BufferRef<T>> history(History& kept, std::string_view name,
                                                 std::size_t count = 1) {
        const Versions<detail::Ref> refs = buffer_history(kept, name, count, sizeof(T));
        return {BufferRef<T>(refs.previous), BufferRef<T>(refs.current), refs.valid};
    }

    // Passes. A root is copied, and its fields declare the pass's uses.

    /// `size` is a `Grid`, or a `BufferRef<GroupArguments>` whose first element the GPU reads.
    template <class Root, class Size = Grid>
    Pass dispatch(const Compute<Root>& pipeline, const Size& size, const std::type_identity_t<Root>& root) {
        return add_dispatch(pipeline.program(), size, {&root});
    }
    /// With its roots in a buffer; see `RasterPass::draw`.
    template <class Root, class Size = Grid, std::same_as<BufferRef<Root>> Roots>
    Pass dispatch(const Compute<Root>& pipeline, const Size& size, const Roots& roots) {
        return add_dispatch(pipeline.program(), size, {nullptr, roots.ref()});
    }

    /// Begins a pass that draws into the targets. Without any draw it still clears and resolves them.
    RasterPass raster(std::string_view name, const Targets& targets);

    /// Unless the pipeline blends, the target needs no earlier contents.
    template <class Root>
    RasterPass fullscreen(const Fullscreen<Root>& pipeline, const Attachment& target,
                          const std::type_identity_t<Root>& root) {
        return add_fullscreen(pipeline, target, {&root});
    }

    /// Calls `record(Recorder&)`, which may return a `Result<>`, before `submit` returns and unless the
    /// pass is culled. So it may capture by reference whatever lives until then. Callbacks run in the
    /// plan's order on the submitting thread, or all at once if `GpuOptions::jobs` is set.
    template <std::invocable<Recorder&> F>
    Pass callback(std::string_view name, F record, PassKind kind = PassKind::compute) {
        const Pass pass = add_pass(name, kind);
        pass.add_callback(detail::callback_type<F>, &record);
        return pass;
    }

    /// Every mip and layer of the ref. To clear a target, `weft::clear` in its pass is cheaper.
    Pass clear(ImageRef image, const ClearValue& value = {});
    /// With a repeated word. Offset and size are multiples of four bytes.
    template <class T>
    Pass fill(BufferRef<T> buffer, std::uint32_t word) {
        return add_fill(buffer.ref(), word);
    }

    /// To the start of `to`, which is at least as large.
    template <class T>
    Pass copy(BufferRef<T> from, BufferRef<T> to) {
        return copy_buffer(from.ref(), to.ref());
    }
    /// Every mip and layer of `from`; or, with a box, texels of its one mip.
    Pass copy(ImageRef from, ImageRef to, const Box& source = {}, Offset destination = {});
    /// Between one mip and tightly packed texels. Of depth with stencil, the depth is copied.
    template <class T>
    Pass copy(BufferRef<T> from, ImageRef to, const Box& box = {}) {
        return copy_texels(from.ref(), to, box, true);
    }
    template <class T>
    Pass copy(ImageRef from, BufferRef<T> to, const Box& box = {}) {
        return copy_texels(to.ref(), from, box, false);
    }
    /// Scales and converts one mip. The filter is `nearest` where the format allows no other.
    Pass blit(ImageRef from, ImageRef to, Filter filter = Filter::linear, const Box& source = {},
              const Box& destination = {});
    /// Blits each mip from the one before it.
    void generate_mips(ImageRef image);

    /// The contents at this point of the frame.
    template <class T>
    [[nodiscard]] Readback<T> read_back(BufferRef<T> buffer) {
        return Readback<T>(read_buffer(buffer.ref()));
    }
    /// The texels of the ref's first mip, tightly packed.
    template <class T = std::byte>
    [[nodiscard]] Readback<T> read_back(ImageRef image) {
        return Readback<T>(read_image(image));
    }

    // For tools that look into a frame which other code declared. `skip` passes over that many of the same
    // name.

    /// Null if the frame has no such image so far.
    [[nodiscard]] ImageRef find_image(std::string_view name, std::size_t skip = 0);
    /// A new transient with what `image`, of one mip and layer, held just after the pass named `after`; by
    /// default, with what it holds now. Null if there is no such pass so far, or nothing to copy at that
    /// point.
    [[nodiscard]] ImageRef snapshot(std::string_view name, ImageRef image, std::string_view after = {},
                                    std::size_t skip = 0);

    /// Makes `submit` return this error, unless there is an earlier one. For code that builds on frames.
    void fail(Error error);
    /// For Weft's own parts.
    [[nodiscard]] detail::Declaration& declaration() const { return *declaration_; }

private:
    friend class Gpu;

    detail::Ref add_buffer(std::string_view name, std::size_t count, std::size_t stride);
    detail::Ref add_data(std::span<const std::byte> bytes, const detail::Layout& element);
    detail::Ref import_buffer(detail::BufferState* buffer);
    detail::Ref import_asset(const detail::BufferState* asset);
    ImageRef import_texture(detail::ImageState* image);
    Versions<detail::Ref> buffer_history(History& kept, std::string_view name, std::size_t count,
                                         std::size_t stride);
    Pass add_pass(std::string_view name, PassKind kind);
    Pass add_dispatch(detail::Program* program, const Grid& grid, const detail::RootArgument& root);
    Pass add_dispatch(detail::Program* program, BufferRef<GroupArguments> arguments,
                      const detail::RootArgument& root);
    RasterPass add_fullscreen(const detail::DrawHandle& pipeline, const Attachment& target,
                              const detail::RootArgument& root);
    Pass add_fill(detail::Ref buffer, std::uint32_t word);
    Pass copy_buffer(detail::Ref from, detail::Ref to);
    Pass copy_texels(detail::Ref buffer, ImageRef image, const Box& box, bool to_image);
    std::shared_ptr<detail::ReadbackState> read_buffer(detail::Ref buffer);
    std::shared_ptr<detail::ReadbackState> read_image(ImageRef image);

    std::shared_ptr<detail::Declaration> declaration_;
};

} // namespace weft
