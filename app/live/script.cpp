#include "script.hpp"

#include <algorithm>
#include <map>

namespace weft::app {
namespace {

/// A half-open run of a buffer's bytes, or of an image's layers with those of one mip after another's.
using Run = std::pair<std::uint64_t, std::uint64_t>;

std::vector<Run> runs_of(const LiveUse& use) {
    if (!use.is_image) return {{use.bytes.offset.count, use.bytes.end().count}};
    std::vector<Run> runs;
    for (std::uint64_t mip = use.mips.first; mip < use.mips.end(); ++mip)
        runs.emplace_back(mip << 32 | use.layers.first, mip << 32 | use.layers.end());
    return runs;
}

/// Parts of resources.
class Coverage {
public:
    void add(const LiveUse& use) {
        Runs& runs = resources_[use.resource];
        for (auto [begin, end] : runs_of(use)) {
            for (auto it = runs.lower_bound(begin); it != runs.end() && it->second <= end;
                 it = runs.erase(it)) {
                begin = std::min(begin, it->second);
                end = std::max(end, it->first);
            }
            runs.emplace(end, begin);
        }
    }

    [[nodiscard]] bool contains(const LiveUse& use) {
        const Runs& runs = resources_[use.resource];
        return std::ranges::all_of(runs_of(use), [&](Run run) {
            const auto found = runs.lower_bound(run.second);
            return found != runs.end() && found->second <= run.first;
        });
    }

    [[nodiscard]] bool overlaps(const LiveUse& use) {
        const Runs& runs = resources_[use.resource];
        return std::ranges::any_of(runs_of(use), [&](Run run) {
            const auto found = runs.upper_bound(run.first);
            return found != runs.end() && found->second < run.second;
        });
    }

private:
    using Runs = std::map<std::uint64_t, std::uint64_t>; ///< From end to begin; they never touch.

    std::map<plan::ResourceId, Runs> resources_;
};

Role natural_role(const plan::Use& use, const plan::Resource& resource, PassKind kind, bool indirect) {
    const bool plain = !is_depth_stencil(resource.format) && resource.samples == 1;
    const Role data = plan::writes(use.effect) ? Role::output : Role::input;
    if (kind == PassKind::transfer)
        return use.access == Access::transfer && (plain || data == Role::output) ? data : Role::declared;
    if (plan::is_attachment(use.access)) return Role::target;
    if (use.access == Access::sampled || (use.access == Access::storage && plain)) return data;
    if (use.access == Access::indirect && indirect && use.bytes.size.count >= sizeof(DrawArguments))
        return Role::arguments;
    return use.access == Access::index && kind == PassKind::raster ? Role::indices : Role::declared;
}

void add_import_readers(plan::FrameDescription& frame) {
    for (const plan::ResourceId id : frame.resources.ids()) {
        const plan::Resource& resource = frame.resources[id];
        if (!resource.imported) continue;
        frame.passes.add({.name = resource.name,
                          .keep = true,
                          .first_use = static_cast<std::uint32_t>(frame.uses.size()),
                          .use_count = 1});
        frame.uses.add(
            {.resource = id,
             .access = resource.kind == plan::ResourceKind::image ? Access::sampled : Access::storage,
             .mips = {0, resource.mips},
             .layers = {0, resource.layers},
             .bytes = {{}, resource.size}});
    }
}

/// Nothing orders the accesses within a pass, so of those that overlap only the first write is made.
void avoid_races(std::span<ScriptUse> uses) {
    Coverage written;
    for (ScriptUse& use : uses) {
        if (!plan::writes(use.effect) || use.role == Role::declared) continue;
        if (use.role == Role::output && written.overlaps(use))
            use.role = Role::declared;
        else
            written.add(use);
    }
    for (ScriptUse& use : uses)
        if (use.effect == Effect::read && use.role != Role::target &&
            (!use.has_contents || written.overlaps(use)))
            use.role = Role::declared;
}

} // namespace

Script write_script(plan::FrameDescription frame, bool indirect) {
    Script script{.frame_passes = static_cast<std::uint32_t>(frame.passes.size())};
    add_import_readers(frame);
    script.holds_arguments.resize(frame.resources.size());
    Coverage contents;
    for (const plan::PassId id : frame.passes.ids()) {
        std::vector<ScriptUse>& uses = script.uses.emplace_back();
        for (const plan::Use& described : frame.uses_of(id)) {
            const plan::Resource& resource = frame.resources[described.resource];
            const LiveUse use(frame, described);
            uses.push_back({use, natural_role(use, resource, frame.passes[id].kind, indirect),
                            resource.imported || contents.contains(use)});
        }
        avoid_races(uses);
        for (const ScriptUse& use : uses) {
            if (plan::writes(use.effect) && use.role != Role::declared) contents.add(use);
            if (use.role == Role::arguments) script.holds_arguments[use.resource] = true;
        }
    }
    script.description = std::move(frame);
    return script;
}

} // namespace weft::app
