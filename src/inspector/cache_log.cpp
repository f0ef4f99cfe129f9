#include "inspector/cache_log.hpp"

#include <algorithm>
#include <format>
#include <unordered_map>

namespace weft::inspector {
namespace {

constexpr std::size_t most_entries = 64;
constexpr std::size_t most_changes_listed = 8;

using Changes = std::vector<std::string>;

/// Notes what was added and removed, and returns the rest as pairs of ids, in their new order.
template <class Id>
std::vector<std::pair<Id, Id>> match_names(std::string_view noun, const Table<Id, std::string>& before,
                                           const Table<Id, std::string>& after, Changes& changes) {
    std::unordered_map<std::string_view, Id> unmatched;
    for (const Id id : before.ids()) unmatched.emplace(before[id], id);
    std::vector<std::pair<Id, Id>> pairs;
    for (const Id id : after.ids()) {
        if (const auto old = unmatched.extract(after[id]))
            pairs.emplace_back(old.mapped(), id);
        else
            changes.push_back(std::format("{} '{}' was added", noun, after[id]));
    }
    for (const std::string& name : before)
        if (unmatched.contains(name)) changes.push_back(std::format("{} '{}' was removed", noun, name));
    return pairs;
}

} // namespace

Changes list_changes(const plan::FrameDescription& before, const plan::FrameDescription& after) {
    const capture::Names old_names = capture::unique_names(before);
    const capture::Names names = capture::unique_names(after);
    Changes changes;
    const auto passes = match_names("pass", old_names.passes, names.passes, changes);
    if (!std::ranges::is_sorted(passes)) changes.emplace_back("the passes were declared in another order");

    Table<plan::ResourceId, bool> is_resized(after.resources.size());
    for (const auto& [old_id, id] : match_names("resource", old_names.resources, names.resources, changes)) {
        const std::string was = describe(before.resources[old_id]);
        const std::string is = describe(after.resources[id]);
        is_resized[id] = was != is || before.resources[old_id].size != after.resources[id].size;
        if (is_resized[id])
            changes.push_back(std::format("'{}' went from {} to {}", names.resources[id], was, is));
    }

    const auto is_same_use = [&](const plan::Use& a, const plan::Use& b) {
        const bool same_range = a.mips == b.mips && a.layers == b.layers && a.bytes == b.bytes;
        return old_names.resources[a.resource] == names.resources[b.resource] && a.access == b.access &&
               a.effect == b.effect && a.stages == b.stages && (same_range || is_resized[b.resource]);
    };
    for (const auto& [old_id, id] : passes) {
        if (before.passes[old_id].queue != after.passes[id].queue)
            changes.push_back(std::format("pass '{}' moved to another queue", names.passes[id]));
        if (!std::ranges::equal(before.uses_of(old_id), after.uses_of(id), is_same_use))
            changes.push_back(std::format("pass '{}' has other uses", names.passes[id]));
    }
    return changes;
}

void CacheLog::take_in(const FrameReport& report, const PlanOptions& options) {
    if (!report.planned) return;
    const std::shared_ptr<const PlannedFrame> before = std::exchange(last_, report.planned);
    const bool has_other_options = std::exchange(last_options_, options) != options;
    ++(report.plan_was_cached || before == last_ ? hits_ : misses_);
    if (before == last_) return;

    Changes changes =
        before ? list_changes(before->description, last_->description) : Changes{"the first frame seen"};
    if (before && has_other_options) changes.emplace(changes.begin(), "the plan's options changed");
    if (changes.empty())
        changes.emplace_back("a view, a flag of a pass or the order of the resources changed");
    if (changes.size() > most_changes_listed) {
        const std::size_t more = changes.size() - (most_changes_listed - 1);
        changes.resize(most_changes_listed);
        changes.back() = std::format("and {} more", more);
    }
    entries_.emplace_front(hits_ + misses_, report.plan_was_cached, std::move(changes));
    if (entries_.size() > most_entries) entries_.pop_back();
}

void CacheLog::show(const FrameReport& report, const MemoryReport& held) const {
    text(std::format("Plans: hits {}, misses {}, kept {}", hits_, misses_, held.cached_plans));
    text(std::format("Commands: {} of {} passes were replayed", report.passes - report.recorded_passes,
                     report.passes));
    text(std::format("Handles: {} transient, {} heap slots", held.transient_handles, held.heap_slots));
    if (ImGui::BeginChild("changes")) {
        ImGui::PushTextWrapPos();
        for (const Entry& entry : entries_) {
            ImGui::Separator();
            quiet_text(std::format("Frame {}: {}", entry.frame,
                                   entry.was_cached ? "hit, on an earlier plan" : "miss, so it was planned"));
            for (const std::string& change : entry.changes) {
                ImGui::Bullet();
                text(change);
            }
        }
        ImGui::PopTextWrapPos();
    }
    ImGui::EndChild();
}

} // namespace weft::inspector
