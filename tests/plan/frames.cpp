#include "frames.hpp"

#include "plan/random.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace weft::plan {
namespace {

constexpr Bytes page = 64_KiB;

std::string numbered(const char* name, std::size_t number) {
    return name + std::to_string(number);
}

/// Collects one view's passes, so that those of several views can be interleaved.
class View {
public:
    struct Declared {
        Pass pass;
        std::vector<Use> uses;
    };

    View(FrameBuilder& builder, ResourceId scene) : b_(builder), scene_(scene) {
        const Surfaces surfaces = draw_surfaces();
        const ResourceId clusters = filter("clusters", b_.buffer("clusters", 3_MiB), {surfaces.pyramid});
        const auto [shadow, fog] = trace_shadows(surfaces.depth, clusters);
        const ResourceId occlusion =
            denoise("occlusion", target(1, 2), {surfaces.pyramid, surfaces.normal}, 4);
        const ResourceId mirror = denoise("mirror", target(8), {surfaces.pyramid, surfaces.normal}, 2);
        const ResourceId hdr = filter(
            "light", target(8),
            {surfaces.albedo, surfaces.normal, surfaces.depth, clusters, shadow, fog, occlusion, mirror});
        raster("sky", {b_.attach(hdr, Effect::update), b_.attach(surfaces.depth, Effect::read)});
        raster("glass",
               {b_.attach(hdr, Effect::update), b_.attach(surfaces.depth, Effect::read), b_.sample(fog)});
        post_process(filter("antialias", b_.imported(target(8)), {hdr, surfaces.motion}));
    }

    std::vector<Declared> passes;

private:
    struct Surfaces {
        ResourceId depth, pyramid, albedo, normal, motion;
    };

    /// 1920 by 1080, divided by `shrink` each way.
    ResourceId target(std::uint64_t texel_bytes, std::uint64_t shrink = 1, Format format = Format::rgba8,
                      std::uint32_t mips = 1) {
        const Bytes size = align_up(Bytes{texel_bytes * 1920 * 1080} / (shrink * shrink), page);
        return b_.image(numbered("image ", b_.frame.resources.size()), size, format, mips);
    }

    void compute(const char* name, std::vector<Use> uses) {
        passes.push_back({{.name = name}, std::move(uses)});
    }
    void raster(const char* name, std::vector<Use> uses) {
        passes.push_back({{.name = name, .kind = PassKind::raster}, std::move(uses)});
    }

    ResourceId filter(const char* name, ResourceId output, const std::vector<ResourceId>& inputs) {
        std::vector<Use> uses{b_.overwrite(output)};
        for (const ResourceId input : inputs) uses.push_back(b_.read(input));
        compute(name, std::move(uses));
        return output;
    }

    ResourceId denoise(const char* name, ResourceId output, std::vector<ResourceId> inputs, int rounds) {
        inputs[0] = filter(name, output, inputs);
        const Bytes size = b_.frame.resources[output].memory.size;
        for (; rounds > 0; --rounds) inputs[0] = filter("denoise", b_.image(name, size), inputs);
        return inputs[0];
    }

    Use cull() {
        return b_.use(filter("cull", b_.buffer("draws", 1_MiB), {scene_}), Effect::read, Access::indirect);
    }

    Surfaces draw_surfaces() {
        constexpr std::uint32_t mips = 8;
        const Surfaces s{target(4, 1, Format::d32f), target(5, 2, Format::r32f, mips), target(4), target(8),
                         target(4)};
        const Use draws = cull();
        raster("prepass", {b_.attach(s.depth, Effect::overwrite), draws});
        Use source = b_.read(s.depth);
        for (std::uint32_t mip = 0; mip < mips; ++mip) {
            compute("pyramid", {source, with_subresources(b_.overwrite(s.pyramid), {mip, 1}, {0, 1})});
            source = with_subresources(b_.read(s.pyramid), {mip, 1}, {0, 1});
        }
        raster("surfaces", {b_.attach(s.albedo, Effect::overwrite), b_.attach(s.normal, Effect::overwrite),
                            b_.attach(s.motion, Effect::overwrite), b_.attach(s.depth, Effect::read), draws});
        raster("decals", {b_.attach(s.albedo, Effect::update), b_.attach(s.normal, Effect::update),
                          b_.sample(s.depth)});
        return s;
    }

    std::pair<ResourceId, ResourceId> trace_shadows(ResourceId depth, ResourceId clusters) {
        constexpr std::uint32_t cascades = 3;
        const ResourceId sun = b_.image("sun", 16_MiB * cascades, Format::d32f, 1, cascades);
        for (std::uint32_t layer = 0; layer < cascades; ++layer)
            raster("cascade",
                   {with_subresources(b_.attach(sun, Effect::overwrite), {0, 1}, {layer, 1}), cull()});
        std::vector inputs{depth, sun};
        for (int lamp = 0; lamp < 5; ++lamp) {
            inputs.push_back(b_.image("lamp", 2_MiB, Format::d16));
            raster("lamp", {b_.attach(inputs.back(), Effect::overwrite), cull()});
        }
        const ResourceId shadow = filter("shadow", target(4), inputs);
        return {shadow, denoise("fog", b_.image("fog", 6_MiB), {sun, clusters}, 1)};
    }

    void post_process(ResourceId picture) {
        std::vector levels{picture};
        for (std::uint64_t shrink = 2; shrink <= 256; shrink *= 2)
            levels.push_back(filter("bloom down", target(8, shrink), {levels.back()}));
        ResourceId bloom = levels.back();
        for (std::size_t level = levels.size() - 2; level > 0; --level)
            bloom = filter("bloom up", target(8, 1U << level), {bloom, levels[level]});
        const ResourceId exposure = filter("exposure", b_.buffer("exposure"), {levels[3]});
        const ResourceId toned = filter("tone map", target(4), {picture, bloom, exposure});
        const ResourceId screen = b_.imported(target(4));
        raster("sharpen", {b_.attach(screen, Effect::overwrite), b_.sample(toned)});
        raster("overlay", {b_.attach(screen, Effect::update)});
        raster("cursor", {b_.attach(screen, Effect::update)});
        raster("text", {b_.attach(screen, Effect::update)});
    }

    FrameBuilder& b_;
    ResourceId scene_;
};

/// Nested, an import chains the passes and the buffers are read last to first.
FrameDescription write_then_read(std::uint32_t count, bool nested) {
    FrameBuilder b;
    const ResourceId baton = b.imported(b.buffer("baton"));
    const Use link = nested ? b.update(baton) : b.read(baton);
    std::vector<ResourceId> buffers;
    for (std::uint32_t index = 0; index < count; ++index) {
        buffers.push_back(b.buffer(numbered("b", index), 1_KiB * (1 + index * 37 % 101)));
        b.compute(numbered("write ", index), {b.overwrite(buffers.back()), link});
    }
    if (nested) std::ranges::reverse(buffers);
    for (const ResourceId buffer : buffers) b.kept("read", {b.read(buffer), link});
    return std::move(b.frame);
}

} // namespace

ResourceId FrameBuilder::buffer(std::string name, Bytes size) {
    return frame.resources.add({.name = std::move(name), .size = size, .memory = {size, Bytes{256}}});
}

ResourceId FrameBuilder::image(std::string name, Bytes size, Format format, std::uint32_t mips,
                               std::uint32_t layers) {
    return frame.resources.add({.name = std::move(name),
                                .kind = ResourceKind::image,
                                .format = format,
                                .extent = {2048, 2048},
                                .mips = mips,
                                .layers = layers,
                                .memory = {size, page}});
}

ResourceId FrameBuilder::imported(ResourceId id) {
    frame.resources[id].imported = true;
    return id;
}

Use FrameBuilder::use(ResourceId id, Effect effect, Access access) const {
    const Resource& resource = frame.resources[id];
    return {id,
            access,
            effect,
            VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT,
            {0, resource.mips},
            {0, resource.layers},
            {{}, resource.size}};
}

Use FrameBuilder::attach(ResourceId id, Effect effect) const {
    return use(id, effect, is_depth_stencil(frame.resources[id].format) ? Access::depth : Access::color);
}

Use FrameBuilder::sample(ResourceId id) const {
    Use sampled = use(id, Effect::read, Access::sampled);
    sampled.stages = VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT;
    return sampled;
}

PassId FrameBuilder::add(Pass pass, const std::vector<Use>& uses) {
    pass.first_use = static_cast<std::uint32_t>(frame.uses.size());
    pass.use_count = static_cast<std::uint32_t>(uses.size());
    frame.uses.insert(frame.uses.end(), uses.begin(), uses.end());
    return frame.passes.add(std::move(pass));
}

Use with_bytes(Use use, std::uint64_t offset, std::uint64_t size) {
    use.bytes = {{offset}, {size}};
    return use;
}

Use with_subresources(Use use, Range mips, Range layers) {
    use.mips = mips;
    use.layers = layers;
    return use;
}

FrameDescription chain_frame(std::uint32_t passes) {
    FrameBuilder b;
    ResourceId input = b.imported(b.buffer("input"));
    for (std::uint32_t index = 0; index < passes; ++index) {
        const ResourceId output = b.image(numbered("i", index), page * (1 + index % 7));
        b.kept(numbered("p", index), {b.read(std::exchange(input, output)), b.overwrite(output)});
    }
    return std::move(b.frame);
}

FrameDescription wide_frame(std::uint32_t passes) {
    return write_then_read(passes / 2, false);
}

FrameDescription nested_frame(std::uint32_t passes) {
    return write_then_read(passes / 2, true);
}

FrameDescription sliced_frame(std::uint32_t passes) {
    constexpr std::uint64_t slice = 256;
    const std::uint32_t count = passes / 2;
    FrameBuilder b;
    const ResourceId buffer = b.buffer("slices", Bytes{slice * count});
    for (const Use& use : {b.overwrite(buffer), b.read(buffer)})
        for (std::uint32_t index = 0; index < count; ++index)
            b.kept("slice", {with_bytes(use, index * slice, slice)});
    return std::move(b.frame);
}

FrameDescription tangled_frame(std::uint32_t passes, std::uint64_t seed, bool two_queues) {
    constexpr std::array<std::uint64_t, 8> image_pages{1, 1, 2, 4, 4, 8, 15, 29};
    constexpr std::uint32_t longest_wait = 40; ///< For a first reader.
    FrameBuilder b;
    Random random(seed);
    std::vector<bool> was_read(passes);
    for (std::uint32_t index = 0; index < passes; ++index) {
        const ResourceId output =
            random.below(4) == 0
                ? b.buffer(numbered("b", index), 1_KiB * (1 + random.below(512)))
                : b.image(numbered("i", index), page * image_pages[random.below(image_pages.size())]);
        std::vector uses{b.overwrite(output)};
        const auto read = [&](std::uint32_t age) {
            was_read[index - age] = true;
            uses.push_back(b.read(ResourceId{index - age}));
        };
        for (std::uint32_t inputs = index == 0 ? 0 : 1 + random.below(3); inputs > 0; --inputs)
            read(std::min(index, 1 + random.below(1 + random.below(20))));
        if (index >= longest_wait && !was_read[index - longest_wait]) read(longest_wait);
        b.kept(numbered("p", index), uses,
               two_queues && random.below(4) == 0 ? Queue::compute : Queue::graphics);
    }
    return std::move(b.frame);
}

FrameDescription views_frame(std::uint32_t views, bool interleaved) {
    FrameBuilder b;
    const ResourceId scene = b.imported(b.buffer("scene"));
    std::vector<std::vector<View::Declared>> declared(views);
    for (auto& passes : declared) passes = View(b, scene).passes;
    const std::size_t each = declared.front().size();
    for (std::size_t index = 0; index < views * each; ++index) {
        const auto& [pass, uses] =
            interleaved ? declared[index % views][index / views] : declared[index / each][index % each];
        b.add(pass, uses);
    }
    return std::move(b.frame);
}

} // namespace weft::plan
