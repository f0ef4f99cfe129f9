// Declaring raster passes and their draws.
#include "frame/counts.hpp"
#include "frame/declaration.hpp"

namespace weft {
namespace detail {
namespace {

Effect effect_of(Attachment::Start start, Effect when_kept) {
    if (start == Attachment::Start::keep) return when_kept;
    return start == Attachment::Start::read_only ? Effect::read : Effect::overwrite;
}

/// Gathers the attachments of one pass, and checks them against each other.
class TargetBuilder {
public:
    TargetBuilder(Declaration& frame, PassRecord& pass, Effect when_kept)
        : frame_(frame), pass_(pass), when_kept_(when_kept) {}

    record::Rendering build(const Targets& targets) {
        record::Rendering rendering{.view_mask = targets.view_mask};
        const std::size_t most =
            std::min<std::size_t>(max_color_targets, frame_.store().context().limits().maxColorAttachments);
        if (targets.color.size() > most) {
            frame_.fail(pass_, ErrorCode::limit_exceeded, "it has more than {} colour targets", most);
            return rendering;
        }
        for (std::size_t slot = 0; slot < targets.color.size(); ++slot)
            rendering.color[slot] = add(targets.color[slot], Access::color);
        if (targets.depth.image) rendering.depth = add(targets.depth, Access::depth);
        if (!first_) {
            frame_.fail(pass_, ErrorCode::invalid_argument, "it has no target");
            return rendering;
        }
        pass_.area = first_->extent;
        rendering.width = first_->extent.width;
        rendering.height = first_->extent.height;
        rendering.layers = first_->layers;
        check_views(targets.view_mask, rendering.layers);
        return rendering;
    }

private:
    record::Target add(const Attachment& attachment, Access access) {
        const ImageInfo info = attachment.image.info();
        if (!first_) first_ = info;
        record::Target target{
            use(attachment.image, access, effect_of(attachment.start, when_kept_), *first_)};
        if (attachment.start == Attachment::Start::clear) {
            target.clears = VK_TRUE;
            target.value = to_vk(attachment.value, info.format);
        }
        if (!attachment.resolve) return target;

        ImageInfo resolved = info;
        resolved.samples = 1;
        target.resolve = use(attachment.resolve, Access::resolve, Effect::overwrite, resolved);
        pass_.shape.own_rendering = true;
        if (info.samples == 1 || attachment.resolve.info().format != info.format)
            frame_.fail(pass_, ErrorCode::invalid_argument,
                        "a resolve goes from a multisampled image to one of the same format");
        return target;
    }

    LocalUse use(ImageRef image, Access access, Effect effect, const ImageInfo& like) {
        const Part* part = frame_.require_part(pass_, image.ref());
        if (part == nullptr) return no_use;
        const ImageInfo info = image.info();
        if (info.extent != like.extent || info.layers != like.layers || info.samples != like.samples)
            frame_.fail(
                pass_, ErrorCode::invalid_argument,
                "target '{}' is {}x{} with {} layers and {} samples, but must be {}x{} with {} and {}",
                frame_.name_of(*part), info.extent.width, info.extent.height, info.layers, info.samples,
                like.extent.width, like.extent.height, like.layers, like.samples);
        // Not merged with an equal use: one image in two slots is a conflict, which is reported later.
        frame_.note_written(*part, effect);
        return pass_.uses.add(
            {PartId{image.ref().token.part()}, access, effect, UseShape::Needs::target_view});
    }

    void check_views(std::uint32_t view_mask, std::uint32_t layers) {
        if (view_mask == 0) return;
        pass_.shape.own_rendering = true;
        const Context& context = frame_.store().context();
        const auto views = static_cast<std::uint32_t>(std::bit_width(view_mask));
        if (!context.features().vulkan11.multiview)
            frame_.fail(pass_, ErrorCode::missing_feature, "it needs multiview, which the device lacks");
        if (views > context.properties().vulkan11.maxMultiviewViewCount)
            frame_.fail(pass_, ErrorCode::limit_exceeded, "the device draws at most {} views",
                        context.properties().vulkan11.maxMultiviewViewCount);
        if (views > layers)
            frame_.fail(pass_, ErrorCode::out_of_range,
                        "its view mask reaches past the {} layers of its targets", layers);
        // The layers that no view draws keep their contents.
        if (static_cast<std::uint32_t>(std::popcount(view_mask)) < layers)
            for (UseShape& target : pass_.uses)
                if (target.effect == Effect::overwrite) target.effect = Effect::write;
    }

    Declaration& frame_;
    PassRecord& pass_;
    Effect when_kept_;
    std::optional<ImageInfo> first_;
};

PassRecord& begin_raster(Declaration& frame, std::string_view name, const Targets& targets,
                         Effect when_kept) {
    PassRecord& pass = frame.add_pass(name, PassKind::raster, Queue::graphics);
    pass.put(TargetBuilder(frame, pass, when_kept).build(targets));
    return pass;
}

bool begin_draw(Declaration& frame, PassRecord& pass, const DrawHandle& pipeline, const RootArgument& root,
                bool meshes) {
    const Program* program = pipeline.program();
    if (program == nullptr || program != pass.program || !same_bits(pass.state, pipeline.state)) {
        if (!frame.check_program(pass, program)) return false;
        pass.program = program;
        pass.state = pipeline.state;
        pass.shape.stages |= program->stages;
        pass.put(record::BindGraphics{{program, program->build().uid}, pipeline.state});
    }
    if (program->uses_meshes() != meshes) [[unlikely]] {
        frame.fail(pass, wrong_kind_of_draw(*program));
        return false;
    }
    frame.add_root(pass, program->root, root);
    return true;
}

/// Returns how many indices there are.
std::uint64_t bind_indices(Declaration& frame, PassRecord& pass, const Indices& indices) {
    const BufferOperand operand = frame.use_indices(pass, indices, Access::index);
    if (operand != pass.indices.indices || indices.index_bytes != pass.indices.index_bytes)
        pass.put(pass.indices = {operand, indices.index_bytes});
    return index_count(operand.range.size, indices.index_bytes);
}

void check_indirect(Declaration& frame, const PassRecord& pass, std::uint64_t draws, bool counted) {
    const Context& context = frame.store().context();
    if (counted && !context.features().vulkan12.drawIndirectCount)
        frame.fail(pass, ErrorCode::missing_feature, "it needs drawIndirectCount, which the device lacks");
    if (draws > 1 && !context.features().core.multiDrawIndirect)
        frame.fail(pass, ErrorCode::missing_feature, "it needs multiDrawIndirect, which the device lacks");
    if (draws > context.limits().maxDrawIndirectCount)
        frame.fail(pass, ErrorCode::limit_exceeded, "the device takes at most {} draws at once",
                   context.limits().maxDrawIndirectCount);
}

} // namespace

BufferOperand Declaration::use_indices(PassRecord& pass, const Indices& indices, Access access) {
    const BufferState* asset = indices.asset;
    if (asset == nullptr)
        return use_aligned(pass, indices.ref, access, Effect::read, {}, Bytes{indices.index_bytes});
    if (&asset->store != &store_) [[unlikely]]
        fail(pass, check_owner(store_, asset).error());
    return {.source = BufferOperand::Source::asset,
            .asset = asset,
            .asset_uid = asset->uid,
            .range = {{}, asset->size}};
}

void PassHandle::add_draw(const DrawHandle& pipeline, const Draw& draw, const RootArgument& root) const {
    if (!is_open() || !begin_draw(*frame_, *record_, pipeline, root, false)) return;
    const bool indexed = draw.indices.index_bytes != 0;
    const std::uint64_t available = indexed ? bind_indices(*frame_, *record_, draw.indices) : 0;
    if (!is_sound(draw, available)) [[unlikely]]
        return frame_->fail(*record_, unsound_draw(draw, available));
    indexed ? record_->put(indexed_draw(draw, available)) : record_->put(vertex_draw(draw));
}

void PassHandle::add_draw(const DrawHandle& pipeline, const IndirectDraw& draw,
                          const RootArgument& root) const {
    using Kind = IndirectDraw::Kind;
    if (!is_open() || !begin_draw(*frame_, *record_, pipeline, root, draw.kind == Kind::mesh_tasks)) return;
    if (draw.kind == Kind::indexed) {
        if (draw.indices.index_bytes == 0)
            return frame_->fail(*record_, ErrorCode::invalid_argument, "an indexed draw needs indices");
        bind_indices(*frame_, *record_, draw.indices);
    }
    constexpr std::array<std::uint32_t, 3> strides{sizeof(DrawArguments), sizeof(IndexedDrawArguments),
                                                   sizeof(GroupArguments)};
    const std::uint32_t kind = std::to_underlying(draw.kind);
    const BufferOperand arguments =
        frame_->use_aligned(*record_, draw.arguments, Access::indirect, Effect::read, {});
    const BufferOperand count =
        draw.count ? frame_->use_aligned(*record_, draw.count, Access::indirect, Effect::read, Bytes{4})
                   : BufferOperand{};
    const std::uint64_t draws = arguments.range.size.count / strides[kind];
    check_indirect(*frame_, *record_, draws, static_cast<bool>(draw.count));
    if (draws > 0) record_->put(record::DrawIndirect{arguments, count, kind, strides[kind]});
}

void PassHandle::add_draw(const DrawHandle& pipeline, const Grid& tasks, const RootArgument& root) const {
    if (!is_open() || !begin_draw(*frame_, *record_, pipeline, root, true)) return;
    const Program& program = *pipeline.program();
    const Extent groups = group_count(program, tasks);
    fits(program, groups) ? record_->put(record::DrawTasks{groups})
                          : frame_->fail(*record_, too_many_groups(program, groups));
}

void PassHandle::set_viewport(const VkViewport& viewport) const {
    if (!is_open()) return;
    const auto is_depth = [](float depth) { return depth >= 0 && depth <= 1; };
    if (!(viewport.width > 0) || !is_depth(viewport.minDepth) || !is_depth(viewport.maxDepth))
        frame_->fail(*record_, ErrorCode::invalid_argument,
                     "a viewport needs a width, and depths from 0 to 1");
    record_->put(record::Viewport{viewport});
}

void PassHandle::set_scissor(const Rect& rect) const {
    if (!is_open()) return;
    const auto clip = [](std::int64_t edge, std::int64_t size) {
        return static_cast<std::uint32_t>(std::clamp<std::int64_t>(edge, 0, size));
    };
    const Extent area = record_->area;
    const std::uint32_t left = clip(rect.x, area.width);
    const std::uint32_t top = clip(rect.y, area.height);
    record_->put(record::Scissor{{{static_cast<std::int32_t>(left), static_cast<std::int32_t>(top)},
                                  {clip(std::int64_t{rect.x} + rect.width, area.width) - left,
                                   clip(std::int64_t{rect.y} + rect.height, area.height) - top}}});
}

} // namespace detail

using namespace detail;

RasterPass Frame::raster(std::string_view name, const Targets& targets) {
    return {*declaration_, begin_raster(*declaration_, name, targets, Effect::update)};
}

RasterPass Frame::add_fullscreen(const DrawHandle& pipeline, const Attachment& target,
                                 const RootArgument& root) {
    const std::string_view name = pipeline ? std::string_view(pipeline.program()->name) : "fullscreen";
    const Targets targets = is_depth_stencil(target.image.info().format) ? Targets{.depth = target}
                                                                         : Targets{.color = {&target, 1}};
    // The shader may discard, so this is no overwrite.
    const Effect when_kept =
        pipeline.state.blend.targets[0].enabled() || targets.depth.image ? Effect::update : Effect::write;
    PassRecord& record = begin_raster(*declaration_, name, targets, when_kept);
    const RasterPass pass(*declaration_, record);
    pass.add_draw(pipeline, vertices(3), root);
    record.shape.stages = VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT; // The vertex shader reads nothing.
    return pass;
}

} // namespace weft
