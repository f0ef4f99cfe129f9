#include "bench_frame.hpp"

#include "live_shaders.hpp"

#include <weft/plan.hpp>

#include <algorithm>

namespace weft::app {
namespace {

/// A buffer is written by a grid of threads this wide.
constexpr std::uint32_t row_words = 1024;

/// The live dispatch or draw that is first from the middle of the frame on, or else the last.
std::size_t middle_pass(const plan::FrameDescription& frame, const plan::Graph& graph) {
    std::size_t found = 0;
    for (const plan::PassId id : frame.passes.ids())
        if (graph.live[id] && frame.passes[id].kind != PassKind::transfer && found < frame.passes.size() / 2)
            found = std::to_underlying(id);
    return found;
}

} // namespace

Result<BenchFrame> BenchFrame::create(const Device& device, const plan::FrameDescription& description,
                                      Load load, PFN_vkGetDeviceProcAddr find) {
    WEFT_SET(LiveResources resources,
             LiveResources::create(device, description, [](plan::ResourceId) { return 0U; }));
    BenchFrame made(std::move(resources), load);
    WEFT_SET(made.compute_, device.compute<WorkRoot>(live_shaders::work_comp));
    WEFT_SET(made.graphics_,
             device.graphics<WorkRoot>({.vertex = live_shaders::work_vert,
                                        .fragment = live_shaders::work_frag,
                                        .constants = {{0, load == Load::tiny ? 1.F / 256 : 2.F}}}));

    made.fill_ = reinterpret_cast<PFN_vkCmdFillBuffer>(find(device.vulkan().device, "vkCmdFillBuffer"));
    made.copy_ = reinterpret_cast<PFN_vkCmdCopyBuffer>(find(device.vulkan().device, "vkCmdCopyBuffer"));

    made.uses_.reserve(description.uses.size()); // Steps point into it.
    for (const plan::PassId id : description.passes.ids()) made.prepare_step(description, id);
    WEFT_SET(const plan::Graph graph, plan::analyse(description));
    made.odd_step_ = middle_pass(description, graph);
    return made;
}

void BenchFrame::prepare_step(const plan::FrameDescription& description, plan::PassId id) {
    Step step{&description.passes[id]};
    for (const plan::Use& use : description.uses_of(id)) uses_.push_back({LiveUse(description, use)});
    const std::span uses = std::span(uses_).last(step.pass->use_count);
    if (step.pass->kind == PassKind::transfer)
        route_to_copy(uses);
    else
        for (RoutedUse& use : uses) route_to_root(use, description.resources[use.resource], step);

    if (step.root.size[0] == 0) {
        const std::uint32_t words = std::max({step.root.written_words, step.root.updated_words, 1U});
        step.root.size = {std::min(words, row_words), (words + row_words - 1) / row_words};
    }
    if (load_ == Load::tiny) step.root.size = {1, 1};
    step.uses = uses;
    step.has_explicit_uses = std::ranges::contains(uses, Route::explicit_use, &RoutedUse::route);
    steps_.push_back(step);
}

/// Gives the use a field of the root, if one of its type is free.
void BenchFrame::route_to_root(RoutedUse& use, const plan::Resource& resource, Step& step) {
    WorkRoot& root = step.root;
    const Extent extent = mip_extent(resource.extent, use.mips.first);
    const auto words =
        static_cast<std::uint32_t>(std::min<std::uint64_t>(use.bytes.size.count / 4, 1U << 28));
    const bool flat =
        use.is_image && use.layers.count == 1 && resource.extent.depth == 1 && resource.samples == 1;
    const bool pointer = !use.is_image && use.access == Access::storage;
    const auto take = [&use](Route route, std::size_t index = 0) {
        use.route = route;
        use.index = static_cast<std::uint8_t>(index);
    };

    if (plan::is_attachment(use.access)) {
        take(Route::target);
        root.size = {extent.width, extent.height};
    } else if (flat && use.access == Access::sampled && root.texture_count < std::size(root.textures)) {
        take(Route::texture, root.texture_count++);
    } else if (flat && use.access == Access::storage && use.effect == Effect::overwrite &&
               use.mips.count == 1 && root.image_count == 0 && step.pass->kind == PassKind::compute) {
        take(Route::image, root.image_count++);
        root.size = {extent.width, extent.height};
    } else if (pointer && use.effect == Effect::read && step.buffer_count < std::size(root.buffers)) {
        root.read_words = step.buffer_count == 0 ? words : std::min(root.read_words, words);
        take(Route::buffer, step.buffer_count++);
    } else if (pointer && use.effect == Effect::overwrite && root.written_words == 0) {
        take(Route::written);
        root.written_words = words;
    } else if (pointer && use.effect == Effect::update && root.updated_words == 0) {
        take(Route::updated);
        root.updated_words = words;
    }
}

/// The first output is cleared or filled, or copied from a buffer of its size.
void BenchFrame::route_to_copy(std::span<RoutedUse> uses) {
    const auto to = std::ranges::find_if(uses, [](const RoutedUse& use) {
        return use.access == Access::transfer && use.effect == Effect::overwrite;
    });
    if (to == uses.end()) return;
    to->route = Route::to;
    const auto from = std::ranges::find_if(uses, [&](const RoutedUse& use) {
        return use.access == Access::transfer && use.effect == Effect::read && !use.is_image &&
               !to->is_image && use.bytes.size == to->bytes.size;
    });
    if (from != uses.end()) from->route = Route::from;
}

void BenchFrame::declare(Frame& frame, Declaring how) {
    using enum Declaring::Style;
    ++frames_;
    resources_.declare(frame);
    if (how.variant != 0) std::ignore = frame.buffer<std::uint32_t>("variant", how.variant);
    for (const Step& step : steps_) {
        const bool odd = &step == &steps_[odd_step_];
        const bool callback = how.style == callbacks || (odd && how.style == one_callback);
        const std::uint32_t extra = odd && how.style == one_change ? frames_ % 7 : 0;
        switch (step.pass->kind) {
        case PassKind::compute: declare_compute(frame, step, callback, extra); break;
        case PassKind::raster: declare_raster(frame, step, callback, extra); break;
        case PassKind::transfer: declare_transfer(frame, step, callback); break;
        }
    }
}

WorkRoot BenchFrame::root_of(const Step& step) const {
    WorkRoot root = step.root;
    root.time = static_cast<float>(frames_);
    for (const RoutedUse& use : step.uses) {
        switch (use.route) {
        case Route::texture: root.textures[use.index] = resources_.image(use); break;
        case Route::buffer: root.buffers[use.index] = resources_.words(use); break;
        case Route::image: root.image = resources_.image(use); break;
        case Route::written: root.written = resources_.words(use); break;
        case Route::updated: root.updated = resources_.words(use); break;
        default: break;
        }
    }
    return root;
}

/// Declares what the pass's command has not.
void BenchFrame::finish(const auto& pass, const Step& step, bool callback) const {
    if (step.pass->queue != Queue::graphics) pass.on(step.pass->queue);
    if (step.pass->keep) pass.keep();
    if (!callback && !step.has_explicit_uses) return;
    for (const RoutedUse& use : step.uses)
        if (use.route == Route::explicit_use || (callback && use.route != Route::target))
            resources_.declare_use(pass, use);
}

void BenchFrame::declare_compute(Frame& frame, const Step& step, bool callback, std::uint32_t extra) const {
    const Grid grid = threads(step.root.size[0] + 8 * extra, step.root.size[1]);
    const auto record = [this, &step, grid](Recorder& recorder) {
        recorder.dispatch(compute_, grid, root_of(step));
    };
    finish(callback ? frame.callback(step.pass->name, record)
                    : frame.dispatch(compute_, grid, root_of(step)).name(step.pass->name),
           step, callback);
}

void BenchFrame::declare_raster(Frame& frame, const Step& step, bool callback, std::uint32_t extra) const {
    using Start = Attachment::Start;
    TargetList list;
    for (const RoutedUse& use : step.uses) {
        if (use.route != Route::target) continue;
        const Start anew =
            use.access == Access::depth && load_ == Load::full_size ? Start::clear : Start::discard;
        const Start start = use.effect == Effect::read     ? Start::read_only
                            : use.effect == Effect::update ? Start::keep
                                                           : anew;
        list.add(use.access, {resources_.image(use), start});
    }
    const RasterPass pass = frame.raster(step.pass->name, list.targets());
    if (callback)
        pass.callback(
            [this, &step](Recorder& recorder) { recorder.draw(graphics_, vertices(3), root_of(step)); });
    else
        pass.draw(graphics_, vertices(3, 1 + extra), root_of(step));
    finish(pass, step, callback);
}

void BenchFrame::declare_transfer(Frame& frame, const Step& step, bool callback) const {
    const auto find = [&](Route route) -> const RoutedUse* {
        const auto found = std::ranges::find(step.uses, route, &RoutedUse::route);
        return found != step.uses.end() ? &*found : nullptr;
    };
    const RoutedUse* from = find(Route::from);
    const RoutedUse* to = find(Route::to);
    if (to != nullptr && to->is_image) {
        const Pass pass = frame.clear(resources_.image(*to)).name(step.pass->name);
        finish(pass, step, false);
        if (step.pass->queue == Queue::transfer) pass.on(Queue::compute);
        return;
    }
    if (to != nullptr && !callback) {
        const Pass pass = from != nullptr ? frame.copy(resources_.words(*from), resources_.words(*to))
                                          : frame.fill(resources_.words(*to), 0);
        return finish(pass.name(step.pass->name), step, false);
    }
    const auto record = [this, from, to](Recorder& recorder) {
        if (to == nullptr) return;
        const BufferLocation target = recorder.buffer(resources_.words(*to));
        const auto [offset, size] = target.range;
        if (from == nullptr)
            return fill_(recorder.command_buffer(), target.buffer, offset.count, size.count, 0);
        const BufferLocation source = recorder.buffer(resources_.words(*from));
        const VkBufferCopy region{source.range.offset.count, offset.count, size.count};
        copy_(recorder.command_buffer(), source.buffer, target.buffer, 1, &region);
    };
    finish(frame.callback(step.pass->name, record, PassKind::transfer), step, true);
}

} // namespace weft::app
