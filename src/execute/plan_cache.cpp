#include "execute/plan_cache.hpp"

namespace weft::detail {
namespace {

constexpr std::size_t most_plans = 64;

} // namespace

Result<PlanCache::Found> PlanCache::find(const Declaration& frame, const PlanOptions& options,
                                         FrameNumber now) {
    shape_.clear();
    frame.write_shape(shape_);
    const auto matches = [&](const Entry& entry) {
        return entry.shape == shape_ && entry.options == options;
    };

    // The last frame's shape is by far the likeliest, and comparing is quicker than hashing.
    bool was_cached = !entries_.empty() && matches(*entries_.back());
    if (!was_cached) {
        const std::size_t hash = std::hash<std::string_view>{}(shape_.text());
        const auto found = std::ranges::find_if(
            entries_, [&](const auto& entry) { return entry->hash == hash && matches(*entry); });
        was_cached = found != entries_.end();
        if (was_cached) {
            std::rotate(found, found + 1, entries_.end());
        } else {
            WEFT_SET(CachedFrame cached, CachedFrame::plan(frame, options));
            if (entries_.size() == most_plans) entries_.erase(entries_.begin());
            entries_.push_back(std::make_unique<Entry>(ByteStream{}, hash, options, std::move(cached)));
            entries_.back()->shape.assign(shape_);
        }
    }
    entries_.back()->last_used = now;
    return Found{*entries_.back(), was_cached};
}

void PlanCache::evict_unused(FrameNumber now, std::uint64_t frames) {
    const auto kept = std::ranges::find_if(
        entries_, [&](const auto& entry) { return frames_between(entry->last_used, now) < frames; });
    entries_.erase(entries_.begin(), kept);
}

void PlanCache::unbind_displaced() {
    for (const auto& entry : entries_)
        if (!entry->cached.is_bound()) entry->unbind();
}

void PlanCache::unbind_all() {
    for (const auto& entry : entries_) entry->unbind();
}

} // namespace weft::detail
