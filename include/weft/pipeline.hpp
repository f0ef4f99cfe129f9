// Shaders and pipelines. A pipeline is typed by its root, so another root does not compile. All are
// shared handles that any thread may copy or drop at any time.
#pragma once

#include <weft/detail/layout.hpp>
#include <weft/draw_state.hpp>
#include <weft/error.hpp>
#include <weft/shader.hpp>

#include <memory>

namespace weft {

namespace detail {
class Program;
} // namespace detail

/// A specialisation constant of 32 bits, for every stage that declares it.
struct Constant {
    std::uint32_t id = 0;
    std::uint32_t bits = 0;

    constexpr Constant(std::uint32_t constant_id, std::integral auto value)
        : id(constant_id), bits(static_cast<std::uint32_t>(value)) {}
    constexpr Constant(std::uint32_t constant_id, float value)
        : id(constant_id), bits(std::bit_cast<std::uint32_t>(value)) {}
};

/// Either `vertex`, or `mesh` with an optional `task`. `fragment` is optional too.
struct GraphicsInfo {
    Shader vertex{};
    Shader task{};
    Shader mesh{};
    Shader fragment{};
    DrawState state{};
    List<Constant> constants{};
};

/// What a raster pass draws into, as far as a pipeline is concerned.
struct TargetFormats {
    std::array<Format, max_color_targets> color{}; ///< Up to the first `undefined`.
    Format depth = Format::undefined;
    std::uint32_t samples = 1;
    std::uint32_t view_mask = 0;

    bool operator==(const TargetFormats&) const = default;
};

namespace detail {

class PipelineHandle {
public:
    PipelineHandle() = default;
    explicit PipelineHandle(std::shared_ptr<Program> program) : program_(std::move(program)) {}

    explicit operator bool() const { return program_ != nullptr; }
    [[nodiscard]] Program* program() const { return program_.get(); }

private:
    std::shared_ptr<Program> program_;
};

class DrawHandle : public PipelineHandle {
public:
    DrawHandle() = default;
    DrawHandle(std::shared_ptr<Program> program, const DrawState& draw_state)
        : PipelineHandle(std::move(program)), state(draw_state) {}

    /// The driver compiles a pipeline when it first draws into a set of formats. This does it earlier,
    /// on any thread.
    [[nodiscard]] Result<> prepare(const TargetFormats& formats) const;

    /// Read at each draw. Copies of a pipeline share its shaders, and each has its own state.
    DrawState state{};
};

} // namespace detail

/// For `Frame::dispatch`.
template <class Root>
class Compute : public detail::PipelineHandle {
public:
    using PipelineHandle::PipelineHandle;
};

/// For `RasterPass::draw`, into targets of any formats.
template <class Root>
class Graphics : public detail::DrawHandle {
public:
    using DrawHandle::DrawHandle;
};

/// A fragment shader that runs once for each pixel, with `layout(location = 0) in vec2 uv` going from
/// 0, 0 at the top left to 1, 1. Its depth is 1.
template <class Root>
class Fullscreen : public Graphics<Root> {
public:
    using Graphics<Root>::Graphics;
};

} // namespace weft
