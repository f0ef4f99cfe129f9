// A pass of the frame being declared. It can be added to until that frame is submitted, but its place
// among the passes is where it was begun. It is a small value, for the thread that is using the frame, and
// must not outlive the Gpu.
#pragma once

#include <weft/recorder.hpp>

namespace weft {

class Frame;

namespace detail {

struct PassRecord;

/// A root to copy, or a buffer that holds roots.
struct RootArgument {
    const void* value = nullptr;
    Ref buffer{};
};

/// What `Pass` and `RasterPass` have in common, without their types.
class PassHandle {
public:
    PassHandle(Declaration& frame, PassRecord& record);

protected:
    void set_name(std::string_view name) const;
    void set_queue(Queue queue) const;
    void set_keep() const;
    void add_use(Ref resource, std::optional<Access> access, Effect effect) const;
    void add_wait(const Fence& fence) const;
    void add_signal(const Fence& fence) const;
    void add_callback(const CallbackType& type, void* callback) const;
    void add_draw(const DrawHandle& pipeline, const Draw& draw, const RootArgument& root) const;
    void add_draw(const DrawHandle& pipeline, const IndirectDraw& draw, const RootArgument& root) const;
    void add_draw(const DrawHandle& pipeline, const Grid& tasks, const RootArgument& root) const;
    void set_viewport(const VkViewport& viewport) const;
    void set_scissor(const Rect& rect) const;

private:
    friend class weft::Frame;

    [[nodiscard]] bool is_open() const;

    Declaration* frame_;
    PassRecord* record_;
    std::uint32_t stamp_;
};

template <class Self>
class PassOptions : protected PassHandle {
public:
    /// Replaces the name, which by default is the pipeline's or the command's.
    Self name(std::string_view text) const { return set_name(text), self(); }
    /// Runs the pass on another queue, where the device has one.
    Self on(Queue queue) const { return set_queue(queue), self(); }
    /// The pass has effects that Weft cannot see, so it is never culled.
    Self keep() const { return set_keep(), self(); }

    /// Uses by shaders that no root field declares: those of callbacks, and those through pointers that
    /// the GPU wrote. An image is sampled when it is read, and otherwise a storage image.
    Self reads(const AnyRef auto& resource) const {
        return add_use(resource.ref(), {}, Effect::read), self();
    }
    Self writes(const AnyRef auto& resource) const {
        return add_use(resource.ref(), {}, Effect::write), self();
    }
    Self overwrites(const AnyRef auto& resource) const {
        return add_use(resource.ref(), {}, Effect::overwrite), self();
    }
    Self updates(const AnyRef auto& resource) const {
        return add_use(resource.ref(), {}, Effect::update), self();
    }
    /// Any other use by a callback's commands.
    Self uses(const AnyRef auto& resource, Access access, Effect effect) const {
        return add_use(resource.ref(), access, effect), self();
    }

    /// The pass starts only once the fence is reached; so does whatever follows it on its queue.
    Self wait(const Fence& fence) const { return add_wait(fence), self(); }
    /// Raises a `Timeline` when the pass is done. The pass is never culled.
    Self signal(const Fence& fence) const { return add_signal(fence), self(); }

private:
    friend Self;
    PassOptions(Declaration& frame, PassRecord& record) : PassHandle(frame, record) {}
    [[nodiscard]] Self self() const { return static_cast<const Self&>(*this); }
};

} // namespace detail

/// A dispatch, a copy or a callback. Each option returns the pass, so they chain.
class Pass : public detail::PassOptions<Pass> {
public:
    Pass(detail::Declaration& frame, detail::PassRecord& record) : PassOptions(frame, record) {}

private:
    friend class Frame;
};

/// Draws run in the order in which they are added. Viewport and scissor start as the whole target.
class RasterPass : public detail::PassOptions<RasterPass> {
public:
    RasterPass(detail::Declaration& frame, detail::PassRecord& record) : PassOptions(frame, record) {}

    /// `what` is a `Draw`, an `IndirectDraw`, or a `Grid` of mesh tasks. The root is copied.
    template <class Root, class What = Draw>
    RasterPass draw(const Graphics<Root>& pipeline, const What& what,
                    const std::type_identity_t<Root>& root) const {
        return add_draw(pipeline, what, {&root}), *this;
    }
    /// The shaders get the array `roots`, and pick from it by `gl_DrawID` or `gl_BaseInstance`. If the GPU
    /// wrote it, declare what its fields point to with `reads`.
    template <class Root, class What = Draw, std::same_as<BufferRef<Root>> Roots>
    RasterPass draw(const Graphics<Root>& pipeline, const What& what, const Roots& roots) const {
        return add_draw(pipeline, what, {nullptr, roots.ref()}), *this;
    }
    /// Covers the viewport.
    template <class Root>
    RasterPass draw(const Fullscreen<Root>& pipeline, const std::type_identity_t<Root>& root) const {
        return add_draw(pipeline, vertices(3), {&root}), *this;
    }

    /// For the draws that follow.
    RasterPass viewport(const VkViewport& area) const { return set_viewport(area), *this; }
    /// For the draws that follow. It is clipped to the target.
    RasterPass scissor(const Rect& rect) const { return set_scissor(rect), *this; }

    /// Runs `record(Recorder&)` inside the rendering scope; see `Frame::callback`.
    template <std::invocable<Recorder&> F>
    RasterPass callback(F record) const {
        return add_callback(detail::callback_type<F>, &record), *this;
    }

private:
    friend class Frame;
};

} // namespace weft
