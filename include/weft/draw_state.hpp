// Fixed-function state. docs/pipelines.md says which of it is dynamic. The enumerations have Vulkan's values.
#pragma once

#include <weft/parameters.hpp>
#include <weft/sampler.hpp>

#include <array>

namespace weft {

inline constexpr std::size_t max_color_targets = 8;

enum class Topology : std::uint8_t { points, lines, line_strip, triangles, triangle_strip, triangle_fan };
enum class Cull : std::uint8_t { none, front, back };
enum class FrontFace : std::uint8_t { counter_clockwise, clockwise };
enum class Polygon : std::uint8_t { fill, line, point };
enum class BlendOp : std::uint8_t { add, subtract, reverse_subtract, min, max };

enum class Factor : std::uint8_t {
    zero,
    one,
    source,
    one_minus_source,
    target,
    one_minus_target,
    source_alpha,
    one_minus_source_alpha,
    target_alpha,
    one_minus_target_alpha,
    constant,
    one_minus_constant,
};

enum class StencilOp : std::uint8_t {
    keep,
    zero,
    replace,
    increment,
    decrement,
    invert,
    increment_wrap,
    decrement_wrap,
};

/// The result is `op` of the shader's output times `source` and what is there times `target`.
struct BlendEquation {
    Factor source = Factor::one;
    Factor target = Factor::zero;
    BlendOp op = BlendOp::add;

    constexpr bool operator==(const BlendEquation&) const = default;
};

/// The default replaces the target.
struct Blend {
    BlendEquation color{};
    BlendEquation alpha{};
    std::uint8_t write_mask = 0xF; ///< `VkColorComponentFlags`.

    [[nodiscard]] constexpr bool enabled() const {
        return color != BlendEquation{} || alpha != BlendEquation{};
    }
    constexpr bool operator==(const Blend&) const = default;
};

inline constexpr Blend alpha_blend{{Factor::source_alpha, Factor::one_minus_source_alpha},
                                   {Factor::one, Factor::one_minus_source_alpha}};
inline constexpr Blend premultiplied_blend{alpha_blend.alpha, alpha_blend.alpha};
inline constexpr Blend additive_blend{{Factor::one, Factor::one}, {Factor::one, Factor::one}};

/// One blend for every colour target, or a list with one for each.
struct Blends {
    std::array<Blend, max_color_targets> targets{};

    constexpr Blends() = default;
    constexpr Blends(Blend all) { targets.fill(all); }
    constexpr Blends(std::initializer_list<Blend> each) {
        for (std::size_t slot = 0; slot < each.size() && slot < targets.size(); ++slot)
            targets[slot] = each.begin()[slot];
    }
    constexpr bool operator==(const Blends&) const = default;
};

/// The default leaves the stencil test off.
struct Stencil {
    Compare compare = Compare::always;
    StencilOp pass = StencilOp::keep;
    StencilOp fail = StencilOp::keep;
    StencilOp depth_fail = StencilOp::keep;
    std::uint8_t reference = 0;
    std::uint8_t compare_mask = 0xFF;
    std::uint8_t write_mask = 0xFF;

    constexpr bool operator==(const Stencil&) const = default;
};

/// The factors of `vkCmdSetDepthBias`. The default leaves it off.
struct DepthBias {
    float constant = 0;
    float slope = 0;
    float clamp = 0;

    constexpr bool operator==(const DepthBias&) const = default;
};

/// Depth and stencil state applies where the pass has such a target; a read-only one is never written.
struct DrawState {
    Topology topology = Topology::triangles;
    Cull cull = Cull::none;
    FrontFace front_face = FrontFace::counter_clockwise;
    Polygon polygon = Polygon::fill;
    Compare depth_test = Compare::less_equal;
    bool depth_write = true;
    bool alpha_to_coverage = false;
    bool primitive_restart = false; ///< For strips and fans.
    DepthBias depth_bias{};
    float line_width = 1;
    std::uint32_t sample_mask = ~0U;
    Blends blend{};
    std::array<float, 4> blend_constant{};
    Stencil stencil{};
    bool two_sided_stencil = false; ///< Back faces use `back_stencil` instead of `stencil`.
    Stencil back_stencil{};
    bool depth_clamp = false;

    constexpr bool operator==(const DrawState&) const = default;
};

} // namespace weft
