#include "frame/describe.hpp"

#include <numeric>

namespace weft::detail {
namespace {

constexpr std::array queue_names{"graphics", "compute", "transfer"};
constexpr Bytes structure_alignment{256};

/// Images and buffers have the same two bits.
VkFlags transfer_usage(Effect effect) {
    return (plan::reads(effect) ? VK_IMAGE_USAGE_TRANSFER_SRC_BIT : 0) |
           (plan::writes(effect) ? VK_IMAGE_USAGE_TRANSFER_DST_BIT : 0);
}

VkImageUsageFlags image_usage(const UseShape& use, Format format) {
    switch (use.access) {
    case Access::sampled: return VK_IMAGE_USAGE_SAMPLED_BIT;
    case Access::storage: return VK_IMAGE_USAGE_STORAGE_BIT;
    case Access::transfer: return transfer_usage(use.effect);
    case Access::color:
    case Access::depth:
    case Access::resolve:
        return is_depth_stencil(format) ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
                                        : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    default: return 0;
    }
}

VkBufferUsageFlags buffer_usage(const UseShape& use, bool is_structure) {
    constexpr VkFlags address = VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT;
    switch (use.access) {
    case Access::storage: return address;
    case Access::index: return VK_BUFFER_USAGE_INDEX_BUFFER_BIT;
    case Access::indirect: return VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT;
    case Access::transfer: return transfer_usage(use.effect);
    case Access::acceleration:
        return address | (is_structure ? VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_STORAGE_BIT_KHR
                                       : VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
    case Access::build_input:
        return address | VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_BIT_KHR;
    default: return 0;
    }
}

plan::Resource describe_resource(const Declaration& frame, const ResourceShape& shape) {
    return {.name = std::string(frame.text(shape.name)),
            .kind = shape.is_image() ? plan::ResourceKind::image : plan::ResourceKind::buffer,
            .imported = shape.imported,
            .size = shape.size,
            .format = shape.format,
            .extent = shape.extent,
            .mips = shape.mips,
            .layers = shape.layers,
            .samples = shape.samples};
}

Result<> describe_pass(const Declaration& frame, const PassRecord& record,
                       plan::FrameDescription& description) {
    const PassShape& shape = record.shape;
    // Checked against the queue asked for, so that the mistake shows on a device with one queue too.
    if (shape.queue > shape.furthest_queue)
        return fail(ErrorCode::unsuitable_access, "pass '{}' cannot run on the {} queue",
                    frame.text(shape.name), queue_names[std::to_underlying(shape.queue)]);
    plan::Pass& pass = description.passes.emplace_back(
        std::string(frame.text(shape.name)), shape.kind, frame.store().context().available(shape.queue),
        shape.keep, shape.own_rendering, shape.waits, shape.signals, count_of(description.uses),
        count_of(record.uses));

    // A raster pass with no draws may still declare uses.
    const VkPipelineStageFlags2 stages =
        shape.stages != 0 ? shape.stages : VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT;
    for (const UseShape& use : record.uses) {
        const Part& part = frame.parts[use.part];
        if (frame.resources[part.resource].exclusive) pass.queue = Queue::graphics;
        const bool in_shaders = use.access == Access::sampled || use.access == Access::storage ||
                                use.access == Access::acceleration;
        description.uses.push_back({part.resource, use.access, use.effect, in_shaders ? stages : 0,
                                    part.subresources.mips, part.subresources.layers, part.bytes});
    }
    return {};
}

/// What the live passes ask of one resource.
struct Demands {
    VkFlags usage = 0;
    std::optional<std::uint32_t> family;
    bool concurrent = false;
    bool other_formats = false;
    bool anything = false;
    bool for_structures = false;
};

Table<ResourceId, Demands> gather_demands(const Declaration& frame, const plan::Graph& graph,
                                          const plan::FrameDescription& description) {
    Table<ResourceId, Demands> all(frame.resources.size());
    const VkFlags for_poison = frame.store().slot_checks() ? transfer_usage(Effect::overwrite) : 0;
    for (const PassId id : frame.passes.ids()) {
        if (!graph.live[id]) continue;
        const std::uint32_t family = frame.store().context().queue(description.passes[id].queue).family();
        for (const UseShape& use : frame.passes[id]->uses) {
            const Part& part = frame.parts[use.part];
            Demands& demands = all[part.resource];
            demands.usage |= usage_for(frame, use) | for_poison;
            demands.concurrent |= std::exchange(demands.family, family).value_or(family) != family;
            demands.other_formats |= part.format != frame.resources[part.resource].format;
            demands.anything |= use.access == Access::any;
            demands.for_structures |= use.access == Access::acceleration;
        }
    }
    return all;
}

} // namespace

VkFlags usage_for(const Declaration& frame, const UseShape& use) {
    const ResourceShape& resource = frame.resources[frame.parts[use.part].resource];
    return resource.is_image() ? image_usage(use, resource.format) : buffer_usage(use, resource.is_structure);
}

ViewKey view_for(const Declaration& frame, const UseShape& use) {
    const Part& part = frame.parts[use.part];
    ViewKey key{part.subresources, part.format, use.view_type(), usage_for(frame, use)};
    if (use.needs != UseShape::Needs::field_value) {
        key.type =
            natural_view(frame.resources[part.resource].image_info(), part.subresources.layers, part.format);
        key.type.storage = use.access == Access::storage;
    }
    return key;
}

Result<plan::FrameDescription> describe(const Declaration& frame) {
    const Context& context = frame.store().context();
    plan::FrameDescription description{.name = "frame"};
    description.limits = {Bytes{context.limits().bufferImageGranularity},
                          Bytes{context.properties().vulkan11.maxMemoryAllocationSize}};
    description.resources.reserve(frame.resources.size());
    description.passes.reserve(frame.passes.size());
    description.uses.reserve(std::transform_reduce(frame.passes.begin(), frame.passes.end(), std::size_t{},
                                                   std::plus{},
                                                   [](const PassRecord* pass) { return pass->uses.size(); }));
    for (const ResourceShape& shape : frame.resources)
        description.resources.push_back(describe_resource(frame, shape));
    for (const PassRecord* pass : frame.passes) WEFT_TRY(describe_pass(frame, *pass, description));
    return description;
}

Result<Table<ResourceId, TransientSpec>>
specify_transients(const Declaration& frame, const plan::Graph& graph, plan::FrameDescription& description) {
    Store& store = frame.store();
    const Table<ResourceId, Demands> all = gather_demands(frame, graph, description);
    Table<ResourceId, TransientSpec> specs(all.size());
    for (const ResourceId id : all.ids()) {
        const ResourceShape& shape = frame.resources[id];
        const Demands& demands = all[id];
        if (shape.imported || !demands.family) continue;

        MemoryRequirements needs;
        if (shape.is_image()) {
            ImageSpec spec{shape.image_info(), demands.concurrent};
            spec.info.other_formats = demands.other_formats;
            spec.info.usage =
                demands.usage | (demands.anything ? every_image_usage(store.context(), spec.info) : 0);
            WEFT_SET(needs, store.requirements(frame.text(shape.name), spec));
            specs[id] = spec;
        } else {
            // Callbacks may bind a buffer that shaders use to descriptors of their own.
            const VkFlags usage = demands.usage | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                                  (demands.anything ? every_buffer_usage(store.context()) : 0);
            const BufferSpec spec{shape.size, usage, demands.concurrent,
                                  demands.for_structures ? structure_alignment : pointer_alignment};
            needs = store.requirements(spec);
            specs[id] = spec;
        }
        // A mere preference for memory of its own is ignored: obeying it would turn aliasing off.
        description.resources[id].memory = {needs.size, needs.alignment, needs.type_bits,
                                            needs.requires_dedicated};
    }
    return specs;
}

} // namespace weft::detail
