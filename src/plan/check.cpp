#include "base/fail.hpp"
#include "plan/analyse.hpp"
#include "plan/scopes.hpp"
#include "plan/uses.hpp"

namespace weft::plan {
namespace {

constexpr std::uint32_t max_mips = 32;
constexpr Bytes max_alignment = 4_GiB;
constexpr Bytes max_total{1ULL << 56};

/// Why a use is refused, as the end of a sentence; null if it is not.
using Objection = const char*;

bool fits(std::uint64_t first, std::uint64_t count, std::uint64_t size) {
    return count != 0 && first < size && count <= size - first;
}

Result<> check_range(const Pass& pass, const Use& use, const Resource& resource) {
    const auto check = [&](std::string_view unit, std::uint64_t first, std::uint64_t count,
                           std::uint64_t size) -> Result<> {
        if (fits(first, count, size)) return {};
        return fail(ErrorCode::out_of_range, "pass '{}' uses {} {} of '{}' from {} on, but it has {}{}",
                    pass.name, count, unit, resource.name, first, size,
                    count == 0 ? " and a range cannot be empty" : "");
    };
    if (resource.kind == ResourceKind::buffer)
        return check("bytes", use.bytes.offset.count, use.bytes.size.count, resource.size.count);
    if (resource.mips > max_mips)
        return fail(ErrorCode::out_of_range, "pass '{}' uses '{}', which has {} mips; the most is {}",
                    pass.name, resource.name, resource.mips, max_mips);
    WEFT_TRY(check("mips", use.mips.first, use.mips.count, resource.mips));
    return check("layers", use.layers.first, use.layers.count, resource.layers);
}

Objection against_resource(Access access, const Resource& resource) {
    const bool image = resource.kind == ResourceKind::image;
    switch (access) {
    case Access::sampled:
    case Access::resolve: return image ? nullptr : "it is a buffer";
    case Access::color:
        if (!image) return "it is a buffer";
        return is_depth_stencil(resource.format) ? "it has a depth or stencil format" : nullptr;
    case Access::depth:
        if (!image) return "it is a buffer";
        return is_depth_stencil(resource.format) ? nullptr : "it has no depth or stencil format";
    case Access::indirect:
    case Access::index:
    case Access::acceleration:
    case Access::build_input: return image ? "it is an image" : nullptr;
    default: return nullptr;
    }
}

Objection against_effect(const Use& use) {
    switch (use.access) {
    case Access::sampled:
    case Access::indirect:
    case Access::index:
    case Access::build_input: return writes(use.effect) ? "that access cannot write" : nullptr;
    case Access::color:
    case Access::resolve: return writes(use.effect) ? nullptr : "that access always writes";
    default: return nullptr;
    }
}

Objection against_pass(const Use& use, const Pass& pass) {
    if (is_attachment(use.access) && pass.kind != PassKind::raster) return "it is not a raster pass";
    const VkPipelineStageFlags2 stages = scope_of(use).stages;
    if (stages == 0) return "the use names no stage";
    if ((stages & ~stages_of(pass.queue)) != 0) return "the pass's queue cannot do that";
    return nullptr;
}

std::string_view role(Access access) {
    constexpr std::array roles{"a sampled image",
                               "storage",
                               "a colour attachment",
                               "a depth attachment",
                               "a resolve target",
                               "indirect arguments",
                               "an index buffer",
                               "part of a transfer",
                               "an acceleration structure",
                               "a build's input",
                               "anything"};
    return roles[std::to_underlying(access)];
}

Result<> check_access(const Pass& pass, const Use& use, const Resource& resource) {
    Objection objection = against_resource(use.access, resource);
    if (!objection) objection = against_effect(use);
    if (!objection) objection = against_pass(use, pass);
    if (!objection) return {};
    return fail(ErrorCode::unsuitable_access, "pass '{}' cannot use '{}' as {}: {}", pass.name, resource.name,
                role(use.access), objection);
}

Result<> check_written(const Pass& pass, const Use& use, const Resource& resource,
                       const UseMap<bool>& written) {
    if (!reads(use.effect) || resource.imported) return {};
    if (!written.contains(use, true))
        return fail(ErrorCode::unwritten_read, "pass '{}' reads '{}' where no earlier pass wrote", pass.name,
                    resource.name);
    if (resource.kind == ResourceKind::image && written.contains(use, false))
        return fail(ErrorCode::unwritten_read,
                    "pass '{}' reads a mip or layer of '{}' that no earlier pass wrote", pass.name,
                    resource.name);
    return {};
}

Result<> check_queue(const Pass& pass) {
    if (pass.queue == Queue::graphics) return {};
    if (pass.kind == PassKind::raster)
        return fail(ErrorCode::unsuitable_access, "raster pass '{}' can only run on the graphics queue",
                    pass.name);
    if (pass.kind == PassKind::compute && pass.queue == Queue::transfer)
        return fail(ErrorCode::unsuitable_access, "compute pass '{}' cannot run on the transfer queue",
                    pass.name);
    return {};
}

Result<> check_ids(const FrameDescription& frame) {
    std::uint64_t next_use = 0;
    for (const PassId id : frame.passes.ids()) {
        const Pass& pass = frame.passes[id];
        if (pass.use_count == 0 && pass.first_use <= frame.uses.size()) continue;
        const bool in_order = pass.first_use >= next_use;
        next_use = std::uint64_t{pass.first_use} + pass.use_count;
        if (!in_order || next_use > frame.uses.size())
            return fail(ErrorCode::out_of_range, "the uses of pass '{}' are not the next in the frame's list",
                        pass.name);
        for (const Use& use : frame.uses_of(id))
            if (std::to_underlying(use.resource) >= frame.resources.size())
                return fail(ErrorCode::out_of_range, "pass '{}' uses resource {}, but the frame has {}",
                            pass.name, std::to_underlying(use.resource), frame.resources.size());
    }
    return {};
}

bool is_alignment(Bytes bytes) {
    return std::has_single_bit(bytes.count) && bytes <= max_alignment;
}

Result<> check_needs(const Resource& resource, const DeviceLimits& limits) {
    const MemoryNeeds& needs = resource.memory;
    if (needs.size == Bytes{})
        return fail(ErrorCode::zero_size, "'{}' needs no memory at all", resource.name);
    if (!is_alignment(needs.alignment))
        return fail(ErrorCode::invalid_argument, "the alignment of '{}' is {}, not a power of two up to {}",
                    resource.name, needs.alignment.count, to_string(max_alignment));
    if (needs.type_bits == 0)
        return fail(ErrorCode::incompatible_memory, "no memory type can hold '{}'", resource.name);
    if (const Bytes most = std::min(limits.max_allocation, max_total); needs.size > most)
        return fail(ErrorCode::limit_exceeded, "'{}' needs {} bytes, but the largest allocation is {}",
                    resource.name, needs.size.count, most.count);
    return {};
}

} // namespace

Result<> check_uses(const FrameDescription& frame) {
    WEFT_TRY(check_ids(frame));
    UseMap<bool> written(frame, false);
    for (const PassId id : frame.passes.ids()) {
        const Pass& pass = frame.passes[id];
        for (const Use& use : frame.uses_of(id)) {
            const Resource& resource = frame.resources[use.resource];
            WEFT_TRY(check_range(pass, use, resource));
            WEFT_TRY(check_access(pass, use, resource));
            WEFT_TRY(check_written(pass, use, resource, written));
        }
        WEFT_TRY(check_queue(pass));
        for (const Use& use : frame.uses_of(id))
            if (writes(use.effect)) written.assign(use, true);
    }
    return {};
}

Result<> check_memory(const FrameDescription& frame, const Graph& graph) {
    if (!is_alignment(frame.limits.granularity))
        return fail(ErrorCode::invalid_argument, "the granularity is {}, not a power of two up to {}",
                    frame.limits.granularity.count, to_string(max_alignment));
    Table<ResourceId, std::uint8_t> seen(frame.resources.size());
    Bytes total{};
    for (const PassId pass : frame.passes.ids()) {
        if (!graph.live[pass]) continue;
        for (const Use& use : frame.uses_of(pass)) {
            const Resource& resource = frame.resources[use.resource];
            if (std::exchange(seen[use.resource], 1) != 0 || resource.imported) continue;
            WEFT_TRY(check_needs(resource, frame.limits));
            total += resource.memory.size + resource.memory.alignment + frame.limits.granularity;
            if (total > max_total)
                return fail(ErrorCode::limit_exceeded, "with '{}', the transients need more than {} bytes",
                            resource.name, max_total.count);
        }
    }
    return {};
}

} // namespace weft::plan
