// What a callback records with.
#pragma once

#include <weft/commands.hpp>
#include <weft/pipeline.hpp>

#include <exception>

namespace weft {

namespace detail {
class PassRecorder;
} // namespace detail

/// Where a ref is in this frame. A transient may be elsewhere in the next.
struct BufferLocation {
    VkBuffer buffer = VK_NULL_HANDLE;
    ByteRange range{};
    VkDeviceAddress address = 0; ///< Of the range's start.
};

/// Valid until the callback returns. The callback may bind its own pipelines, descriptor sets and state,
/// and leaves images in `GENERAL`. Asking for a resource that the pass did not declare gives a null
/// result and makes the frame fail with `undeclared_use`.
class Recorder {
public:
    explicit Recorder(detail::PassRecorder& pass) : pass_(&pass) {}

    /// From then on Weft must assume that anything is bound, so each `bind`, `dispatch` and `draw` in the
    /// rest of the callback sets all of its state again.
    [[nodiscard]] VkCommandBuffer command_buffer();
    /// The whole image, in `GENERAL`. It, its views and buffers are valid for the commands of this frame.
    [[nodiscard]] VkImage image(ImageRef image);
    /// For the access that the pass declared.
    [[nodiscard]] VkImageView view(ImageRef image);
    template <class T>
    [[nodiscard]] BufferLocation buffer(BufferRef<T> buffer) {
        return locate(buffer.ref());
    }

    /// Binds the pipeline, its state and a copy of the root, for raw dispatches and draws that follow.
    /// The resources in the root must have been declared on the pass.
    template <class Root>
    void bind(const Compute<Root>& pipeline, const std::type_identity_t<Root>& root) {
        bind_root(pipeline.program(), nullptr, &root);
    }
    template <class Root>
    void bind(const Graphics<Root>& pipeline, const std::type_identity_t<Root>& root) {
        bind_root(pipeline.program(), &pipeline.state, &root);
    }
    /// These bind, then dispatch or draw.
    template <class Root>
    void dispatch(const Compute<Root>& pipeline, Grid grid, const std::type_identity_t<Root>& root) {
        if (bind_root(pipeline.program(), nullptr, &root)) dispatch_grid(*pipeline.program(), grid);
    }

    template <class Root>
    void draw(const Graphics<Root>& pipeline, const Draw& what, const std::type_identity_t<Root>& root) {
        if (bind_root(pipeline.program(), &pipeline.state, &root)) draw_vertices(*pipeline.program(), what);
    }

private:
    void draw_vertices(const detail::Program& program, const Draw& draw);
    BufferLocation locate(detail::Ref buffer);
    bool bind_root(detail::Program* program, const DrawState* state, const void* root);
    void dispatch_grid(const detail::Program& program, Grid grid);

    detail::PassRecorder* pass_;
};

namespace detail {

/// How to keep and call a callback whose type the library does not know.
struct CallbackType {
    std::size_t size;
    std::size_t alignment;
    void (*move)(void* to, void* from);
    Result<> (*call)(void* callback, Recorder& recorder);
    void (*destroy)(void* callback);
};

template <class F>
Result<> call_callback(F& callback, Recorder& recorder) {
    if constexpr (std::is_void_v<std::invoke_result_t<F&, Recorder&>>) {
        callback(recorder);
        return {};
    } else {
        return callback(recorder);
    }
}

template <class F>
inline constexpr CallbackType callback_type{
    sizeof(F),
    alignof(F),
    [](void* to, void* from) { new (to) F(std::move(*static_cast<F*>(from))); },
    [](void* callback, Recorder& recorder) -> Result<> {
#ifdef __cpp_exceptions
        // The library may be built without exceptions, so none may pass through it.
        try {
            return call_callback(*static_cast<F*>(callback), recorder);
        } catch (const std::exception& thrown) {
            return std::unexpected(Error{ErrorCode::callback_failed, thrown.what()});
        } catch (...) {
            return std::unexpected(Error{ErrorCode::callback_failed, "it threw an exception"});
        }
#else
        return call_callback(*static_cast<F*>(callback), recorder);
#endif
    },
    [](void* callback) { static_cast<F*>(callback)->~F(); },
};

} // namespace detail

} // namespace weft
