// The fixture with the test shaders, and small helpers for frames.
#pragma once

#include "shaders/roots.h"
#include "support/gpu_test.hpp"
#include "test_shaders.hpp"

#include <gmock/gmock.h>

namespace weft::test {

using testing::Each;
using testing::ElementsAre;
using Words = std::vector<uint>;
using Floats = std::vector<float>;

inline constexpr vec4 everywhere{-1, -1, 1, 1};
inline constexpr vec4 left_half{-1, -1, 0, 1};
inline constexpr vec4 right_half{0, -1, 1, 1};
inline constexpr vec4 ones{1, 1, 1, 1};

constexpr vec4 grey(float level) {
    return {level, level, level, level};
}

class Scene : public GpuTest {
protected:
    const Compute<RampRoot>& ramp() { return compute(ramp_, shaders::ramp_comp); }
    const Compute<AddRoot>& add() { return compute(add_, shaders::add_comp); }
    const Compute<MixRoot>& mix() { return compute(mix_, shaders::mix_comp); }
    const Compute<PaintRoot>& paint() { return compute(paint_, shaders::paint_comp); }
    const Compute<HalveRoot>& halve() { return compute(halve_, shaders::halve_comp); }
    const Compute<ProbeRoot>& probe() { return compute(probe_, shaders::probe_comp); }
    const Compute<ListRoot>& list() { return compute(list_, shaders::list_comp); }

    Graphics<QuadRoot> quad(const DrawState& state = {}) {
        if (!quad_)
            quad_ = must(
                gpu().graphics<QuadRoot>({.vertex = shaders::quad_vert, .fragment = shaders::flat_frag}));
        quad_.state = state;
        return quad_;
    }
    const Fullscreen<ShowRoot>& show() {
        if (!show_) show_ = must(gpu().fullscreen<ShowRoot>(shaders::show_frag));
        return show_;
    }

    /// A transient that holds first, first + 1, ...
    BufferRef<uint> counting(Frame& frame, std::string_view name, uint count, uint first = 0) {
        const auto values = frame.buffer<uint>(name, count);
        frame.dispatch(ramp(), threads(count), {values, first, 1});
        return values;
    }
    /// A transient of one float a texel, all `level`.
    ImageRef painted(Frame& frame, std::string_view name, Extent extent, float level) {
        const ImageRef image = frame.image(name, Format::r32f, extent);
        frame.dispatch(paint(), threads(extent), {image, grey(level)});
        return image;
    }
    /// What the probe shader sees.
    std::vector<vec4> probed(Frame& frame, ProbeRoot root) {
        const auto samples = frame.buffer<vec4>("samples", 5);
        root.to = samples;
        frame.dispatch(probe(), groups(1), root);
        return result_of(frame, samples);
    }

    Result<Fence> submit(Frame& frame) { return gpu().submit(std::move(frame)); }
    const FrameReport& report() { return gpu().last_frame(); }
    const plan::Plan& last_plan() { return report().planned->plan; }

private:
    template <class Root>
    const Compute<Root>& compute(Compute<Root>& kept, const Shader& shader) {
        if (!kept) kept = must(gpu().compute<Root>(shader));
        return kept;
    }

    Compute<RampRoot> ramp_;
    Compute<AddRoot> add_;
    Compute<MixRoot> mix_;
    Compute<PaintRoot> paint_;
    Compute<HalveRoot> halve_;
    Compute<ProbeRoot> probe_;
    Compute<ListRoot> list_;
    Graphics<QuadRoot> quad_;
    Fullscreen<ShowRoot> show_;
};

} // namespace weft::test

namespace weft {

template <class T, std::size_t Count>
std::ostream& operator<<(std::ostream& out, const Numbers<T, Count>& numbers) {
    return out << testing::PrintToString(numbers.values);
}

} // namespace weft
