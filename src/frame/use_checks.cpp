// The mistakes that only a live frame can make. The planner finds those that a frame file can make too.
#include "frame/describe.hpp"

namespace weft::detail {
namespace {

bool overlap(const plan::Use& a, const plan::Use& b, bool image) {
    const auto meet = [](Range x, Range y) { return x.first < y.end() && y.first < x.end(); };
    if (image) return meet(a.mips, b.mips) && meet(a.layers, b.layers);
    return a.bytes.offset < b.bytes.end() && b.bytes.offset < a.bytes.end();
}

std::string_view words_for(const plan::Use& use) {
    const bool writes = plan::writes(use.effect);
    switch (use.access) {
    case Access::sampled: return "sampled";
    case Access::storage: return writes ? "written by a shader" : "read by a shader";
    case Access::color: return "a colour target";
    case Access::depth: return "a depth target";
    case Access::resolve: return "resolved to";
    case Access::indirect: return "indirect arguments";
    case Access::index: return "indices";
    case Access::transfer: return writes ? "copied to" : "copied from";
    case Access::build_input: return "the input of a build";
    default: return "part of an acceleration structure";
    }
}

/// Nothing orders the accesses within a pass. Shaders may still read and write one range, since they can
/// keep out of each other's way.
Result<> check_conflicts(const plan::FrameDescription& description, PassId pass,
                         std::vector<const plan::Use*>& sorted) {
    sorted.clear();
    for (const plan::Use& use : description.uses_of(pass))
        if (use.access != Access::any) sorted.push_back(&use);
    // Writers first, and of those the shaders' last, so that most pairs need no look.
    const auto rank = [](const plan::Use* use) {
        const bool shader = use->access == Access::storage;
        return std::tuple(use->resource, plan::writes(use->effect) ? (shader ? 1 : 0) : (shader ? 3 : 2),
                          use);
    };
    std::ranges::sort(sorted, {}, rank);

    for (auto writer = sorted.begin(); writer != sorted.end(); ++writer) {
        const plan::Use& a = **writer;
        if (!plan::writes(a.effect)) continue;
        const bool shader = a.access == Access::storage;
        const auto from = [&](int order) {
            return std::ranges::lower_bound(
                sorted, std::tuple(a.resource, order, static_cast<const plan::Use*>(nullptr)), {}, rank);
        };
        const plan::Resource& resource = description.resources[a.resource];
        for (const plan::Use* b : std::span(shader ? from(2) : writer + 1, from(shader ? 3 : 4)))
            if (overlap(a, *b, resource.kind == plan::ResourceKind::image))
                return fail(ErrorCode::conflicting_uses, "pass '{}': '{}' is both {} and {}",
                            description.passes[pass].name, resource.name, words_for(a), words_for(*b));
    }
    return {};
}

Result<> check_use(const Declaration& frame, const UseShape& use, const plan::Use& described,
                   bool has_contents) {
    const ResourceShape& resource = frame.resources[described.resource];
    const std::string_view name = frame.text(resource.name);
    if (resource.read_only && plan::writes(use.effect))
        return fail(ErrorCode::unsuitable_access, "'{}' is read-only", name);
    if (resource.starts_empty && !has_contents && plan::reads(use.effect))
        return fail(ErrorCode::unwritten_read, "it reads '{}', which no earlier pass of this frame wrote",
                    name);
    if (const VkFlags usage = usage_for(frame, use); resource.imported && (resource.usage & usage) != usage)
        return fail(ErrorCode::unsuitable_access, "'{}' lacks the usage to be {}", name,
                    words_for(described));
    if (!resource.is_image() || use.needs == UseShape::Needs::nothing) return {};

    ImageInfo info = resource.image_info();
    if (!resource.imported) {
        info.usage = ~0U;
        info.other_formats = true;
    }
    return check_view(frame.store().context(), name, info, view_for(frame, use));
}

} // namespace

Result<> check_uses(const Declaration& frame, const plan::FrameDescription& description) {
    Table<ResourceId, bool> written(frame.resources.size());
    std::vector<const plan::Use*> scratch;
    for (const PassId id : frame.passes.ids()) {
        const PassRecord& pass = *frame.passes[id];
        const std::span<const plan::Use> described = description.uses_of(id);
        for (std::size_t index = 0; index < described.size(); ++index)
            if (const Result<> sound = check_use(frame, pass.uses.data()[index], described[index],
                                                 written[described[index].resource]);
                !sound)
                return fail(sound.error().code, "pass '{}': {}", frame.text(pass.shape.name),
                            sound.error().message);
        for (const plan::Use& use : described)
            if (plan::writes(use.effect) && !pass.shape.is_edge) written[use.resource] = true;
        if (described.size() > 1) WEFT_TRY(check_conflicts(description, id, scratch));
    }
    return {};
}

} // namespace weft::detail
