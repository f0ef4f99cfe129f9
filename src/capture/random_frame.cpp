#include <weft/random_frame.hpp>

#include <algorithm>
#include <array>
#include <utility>

namespace weft::capture {
namespace {

using namespace plan;

/// SplitMix64 (Steele, Lea and Flood, 2014). The standard distributions differ between libraries.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : state_(seed) {}

    std::uint32_t below(std::size_t bound) {
        std::uint64_t bits = state_ += 0x9E3779B97F4A7C15;
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
        return static_cast<std::uint32_t>((bits ^ bits >> 31) % bound);
    }
    bool one_in(std::uint32_t odds) { return below(odds) == 0; }

    template <class T>
    T pick(std::initializer_list<T> choices) {
        return choices.begin()[below(choices.size())];
    }

    /// Half the time all of them.
    Range part_of(std::uint32_t count) {
        if (one_in(2)) return {0, count};
        const std::uint32_t first = below(count);
        return {first, 1 + below(count - first)};
    }

private:
    std::uint64_t state_;
};

/// Buffers are used in quarters, and images have at most this many mips and layers.
constexpr std::uint32_t parts = 4;
constexpr std::uint32_t tries = 6;

/// One bit for each quarter of a buffer, or each mip and layer of an image.
using Mask = std::uint32_t;

/// The attachments that a raster pass has in common.
struct Target {
    std::uint32_t width = 0;
    std::uint32_t samples = 1;
};

class Generator {
public:
    Generator(std::uint64_t seed, const RandomFrameOptions& options) : dice_(seed), options_(options) {
        frame_.name = "random-" + std::to_string(seed);
        // Frames with everything at once would seldom alias or share a rendering scope.
        for (bool* feature : {&options_.queues, &options_.memory_types, &options_.large_granularity,
                              &options_.dedicated, &options_.small_allocations, &options_.fences})
            if (dice_.one_in(2)) *feature = false;
    }

    FrameDescription generate() && {
        const std::size_t spread = std::max(options_.min_passes, options_.max_passes) - options_.min_passes;
        for (std::uint32_t left = options_.min_passes + dice_.below(spread + 1); left > 0; --left)
            add_pass(left);
        if (options_.large_granularity) frame_.limits.granularity = dice_.pick({1_KiB, 4_KiB, 128_KiB});
        if (options_.small_allocations) {
            Bytes largest{1};
            for (const Resource& resource : frame_.resources)
                largest = std::max(largest, resource.memory.size);
            frame_.limits.max_allocation = largest * (1 + dice_.below(3));
        }
        return std::move(frame_);
    }

private:
    void add_pass(std::uint32_t passes_left) {
        pass_ = {.name = "p" + std::to_string(frame_.passes.size()),
                 .kind = dice_.pick({PassKind::raster, PassKind::raster, PassKind::compute, PassKind::compute,
                                     PassKind::transfer}),
                 .keep = dice_.one_in(10),
                 .waits = options_.fences && dice_.one_in(6),
                 .signals = options_.fences && dice_.one_in(6),
                 .first_use = static_cast<std::uint32_t>(frame_.uses.size())};
        pass_.keep = pass_.keep || pass_.signals;
        wants_import_ = passes_left == 1 || dice_.one_in(5);
        if (options_.queues && pass_.kind != PassKind::raster && dice_.one_in(2))
            pass_.queue =
                pass_.kind == PassKind::transfer && !dice_.one_in(3) ? Queue::transfer : Queue::compute;

        if (pass_.kind == PassKind::raster) add_attachments();
        if (pass_.kind != PassKind::raster || wants_import_ || dice_.one_in(4))
            for (std::uint32_t left = 1 + dice_.below(2); left > 0; --left) add_output();
        for (std::uint32_t left = dice_.below(4); left > 0; --left) add_input();

        for (const Use& use : uses())
            if (writes(use.effect)) written_[use.resource] |= mask_of(use);
        pass_.use_count = static_cast<std::uint32_t>(uses().size());
        frame_.passes.add(std::move(pass_));
    }

    void add_attachments() {
        pass_.own_rendering = dice_.one_in(8);
        if (!attachments_.empty() && dice_.one_in(2)) {
            for (Use use : attachments_) {
                use.effect = attachment_effect(use);
                frame_.uses.add(use);
            }
            return;
        }
        const Target target{dice_.pick({16U, 32U, 64U}), options_.resolves && dice_.one_in(4) ? 4U : 1U};
        const std::uint32_t colors = dice_.pick({0U, 1U, 1U, 2U});
        for (std::uint32_t slot = 0; slot < colors; ++slot)
            add_attachment(Access::color, color_format(), target);
        if (colors == 0 || dice_.one_in(2)) add_attachment(Access::depth, Format::d32f, target);
        if (target.samples > 1)
            for (const Use& source : std::vector(uses().begin(), uses().end()))
                add_attachment(Access::resolve, frame_.resources[source.resource].format, {target.width});
        attachments_.assign(uses().begin(), uses().end());
    }

    void add_attachment(Access access, Format format, Target target) {
        const auto attach = [&](ResourceId id) {
            const Resource& image = frame_.resources[id];
            if (image.format != format || image.samples != target.samples) return false;
            const std::uint32_t mip = full_mip_count(image.extent) - full_mip_count({target.width});
            if (mip >= image.mips) return false;
            Use use{id, access, Effect::overwrite, 0, {mip, 1}, {dice_.below(image.layers), 1}};
            use.effect = attachment_effect(use);
            return try_add(use);
        };
        for (std::uint32_t left = frame_.resources.empty() ? 0 : tries; left > 0; --left)
            if (attach(recent_resource())) return;
        attach(add_image(format, target));
    }

    Effect attachment_effect(const Use& use) {
        if (use.access == Access::resolve) return Effect::overwrite;
        if (use.access == Access::depth && is_written(use) && dice_.one_in(3)) return Effect::read;
        return write_effect(use);
    }

    Effect write_effect(const Use& use) {
        if (use.access != Access::transfer && is_written(use) && dice_.one_in(2)) return Effect::update;
        return dice_.one_in(3) ? Effect::write : Effect::overwrite;
    }

    void add_output() {
        const auto write = [&](ResourceId id) {
            if (is_depth_stencil(frame_.resources[id].format) || frame_.resources[id].samples > 1)
                return false;
            Use use = part_of(id);
            route(use, pass_.kind == PassKind::transfer ? Access::transfer : Access::storage);
            if (rarely()) route(use, can_build(id) ? Access::acceleration : Access::any);
            use.effect = write_effect(use);
            return try_add(use);
        };
        if (!frame_.resources.empty() && !wants_import_ && dice_.one_in(2) && write(recent_resource()))
            return;
        const Format format = color_format();
        write(dice_.one_in(2) ? add_buffer() : add_image(format, {dice_.pick({16U, 32U, 64U})}));
    }

    void add_input() {
        for (std::uint32_t left = tries; left > 0; --left) {
            Use use = part_of(recent_resource());
            const Resource& resource = frame_.resources[use.resource];
            const bool depth = is_depth_stencil(resource.format);
            if (!is_written(use) || resource.samples > 1 || (depth && pass_.kind == PassKind::transfer))
                continue;
            route(use, depth ? Access::sampled : read_access(resource.kind));
            if (rarely())
                route(use, can_build(use.resource) ? dice_.pick({Access::acceleration, Access::build_input})
                                                   : Access::any);
            if (try_add(use)) return;
        }
    }

    Access read_access(ResourceKind kind) {
        if (pass_.kind == PassKind::transfer) return Access::transfer;
        if (kind == ResourceKind::image) return dice_.one_in(4) ? Access::storage : Access::sampled;
        if (!dice_.one_in(3)) return Access::storage;
        return pass_.kind == PassKind::raster && dice_.one_in(2) ? Access::index : Access::indirect;
    }

    void route(Use& use, Access access) {
        constexpr VkPipelineStageFlags2 vertex = VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT;
        constexpr VkPipelineStageFlags2 fragment = VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT;
        use.access = access;
        if (access == Access::acceleration)
            use.stages = VK_PIPELINE_STAGE_2_ACCELERATION_STRUCTURE_BUILD_BIT_KHR;
        else if (access != Access::sampled && access != Access::storage)
            use.stages = 0;
        else if (pass_.kind == PassKind::raster)
            use.stages = rarely() ? VK_PIPELINE_STAGE_2_MESH_SHADER_BIT_EXT
                                  : dice_.pick({vertex, fragment, vertex | fragment});
        else
            use.stages = rarely() ? VK_PIPELINE_STAGE_2_RAY_TRACING_SHADER_BIT_KHR
                                  : VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT;
    }

    Use part_of(ResourceId id) {
        const Resource& resource = frame_.resources[id];
        if (resource.kind == ResourceKind::image)
            return {.resource = id,
                    .mips = dice_.part_of(resource.mips),
                    .layers = dice_.part_of(resource.layers)};
        const Range quarters = dice_.part_of(parts);
        return {.resource = id,
                .bytes = {resource.size / parts * quarters.first, resource.size / parts * quarters.count}};
    }

    bool try_add(const Use& use) {
        const auto clashes = [&](const Use& other) {
            return other.resource == use.resource && (mask_of(other) & mask_of(use)) != 0 &&
                   (writes(other.effect) || writes(use.effect));
        };
        if (std::ranges::any_of(uses(), clashes)) return false;
        frame_.uses.add(use);
        return true;
    }

    ResourceId add_buffer() {
        const Bytes size = Bytes{256} * (1 + dice_.below(64));
        return add_resource({.size = size}, size);
    }

    ResourceId add_image(Format format, Target target) {
        const bool plain = target.samples > 1 || dice_.one_in(2);
        const Resource image{.kind = ResourceKind::image,
                             .format = format,
                             .extent = {target.width, target.width},
                             .mips = plain ? 1 : 1 + dice_.below(parts),
                             .layers = plain ? 1 : 1 + dice_.below(parts - 1),
                             .samples = target.samples};
        const Bytes top = packed_size(format, image.extent) * image.layers * image.samples;
        return add_resource(image, image.mips > 1 ? top + top / 3 : top);
    }

    ResourceId add_resource(Resource resource, Bytes size) {
        resource.name = "r" + std::to_string(frame_.resources.size());
        resource.imported = std::exchange(wants_import_, false);
        if (!resource.imported)
            resource.memory = {.size = size,
                               .alignment = dice_.pick({Bytes{64}, Bytes{256}, 4_KiB}),
                               .type_bits = options_.memory_types ? 1 + dice_.below(7) : ~0U,
                               .dedicated = options_.dedicated && dice_.one_in(6)};
        written_.add(resource.imported ? ~0U : 0U);
        return frame_.resources.add(std::move(resource));
    }

    /// Mostly a recent one, so that lives end and memory is reused.
    ResourceId recent_resource() {
        const auto count = static_cast<std::uint32_t>(frame_.resources.size());
        return ResourceId{count - 1 - dice_.below(dice_.one_in(8) ? count : std::min(count, 6U))};
    }

    [[nodiscard]] Mask mask_of(const Use& use) const {
        const Resource& resource = frame_.resources[use.resource];
        const auto run = [](std::uint64_t first, std::uint64_t count) {
            return ((1U << count) - 1) << first;
        };
        if (resource.kind == ResourceKind::buffer)
            return run(use.bytes.offset.count * parts / resource.size.count,
                       use.bytes.size.count * parts / resource.size.count);
        Mask mask = 0;
        for (std::uint32_t mip = use.mips.first; mip < use.mips.end(); ++mip)
            mask |= run(mip * parts + use.layers.first, use.layers.count);
        return mask;
    }

    [[nodiscard]] bool is_written(const Use& use) const {
        return (mask_of(use) & ~written_[use.resource]) == 0;
    }
    [[nodiscard]] std::span<const Use> uses() const {
        return std::span(frame_.uses).subspan(pass_.first_use);
    }
    [[nodiscard]] bool can_build(ResourceId id) const {
        return pass_.kind == PassKind::compute && frame_.resources[id].kind == ResourceKind::buffer;
    }
    bool rarely() { return options_.rare_accesses && dice_.one_in(12); }
    Format color_format() { return dice_.pick({Format::r32u, Format::r32f, Format::rgba8, Format::rgba16f}); }

    Dice dice_;
    RandomFrameOptions options_;
    FrameDescription frame_;
    Table<ResourceId, Mask> written_;
    Pass pass_;                    ///< The one being made.
    bool wants_import_ = false;    ///< Its next new resource is imported, which keeps it alive.
    std::vector<Use> attachments_; ///< Of the last raster pass.
};

} // namespace

FrameDescription random_frame(std::uint64_t seed, const RandomFrameOptions& options) {
    return Generator(seed, options).generate();
}

} // namespace weft::capture
