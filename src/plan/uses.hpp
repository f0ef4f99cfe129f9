// What the uses of a frame touch.
#pragma once

#include "plan/range_map.hpp"

#include <weft/frame_description.hpp>

#include <ranges>

namespace weft::plan {

inline constexpr UseId no_use{~0U};

inline auto use_ids(const Pass& pass) {
    return std::views::iota(pass.first_use, pass.first_use + pass.use_count) |
           std::views::transform([](std::uint32_t index) { return UseId{index}; });
}

// Without branches: buffers and images alternate unpredictably.
inline bool covers_whole(const Use& use, const Resource& resource) {
    const bool all_bytes = use.bytes.size == resource.size;
    const bool all_mips = use.mips.count == resource.mips;
    const bool all_layers = use.layers.count == resource.layers;
    const bool buffer = resource.kind == ResourceKind::buffer;
    return (buffer & all_bytes) | (!buffer & all_mips & all_layers);
}

/// A value for every byte of each buffer, and for every layer of every mip of each image. An image's
/// positions run layer after layer, then mip after mip.
template <class T>
class UseMap {
public:
    UseMap(const FrameDescription& frame, T initial) : frame_(frame), map_(frame.resources.size(), initial) {}

    void assign(const Use& use, T value) {
        if (covers_whole(use, frame_.resources[use.resource]))
            return map_.assign(use.resource, {0, line_end}, value);
        all_intervals(use, [&](Interval interval) {
            map_.assign(use.resource, interval, value);
            return true;
        });
    }

    /// Calls `visit(interval, value)` for each run of equal values that the use touches.
    template <class Visit>
    void for_each_run(const Use& use, Visit visit) const {
        all_runs(use, [&](Interval run, T value) {
            visit(run, value);
            return true;
        });
    }

    /// Calls `visit(value)` at least once for each value that the use touches.
    template <class Visit>
    void for_each(const Use& use, Visit visit) const {
        if (const T* value = map_.uniform(use.resource)) return visit(*value);
        for_each_run(use, [&](Interval, T value) { visit(value); });
    }

    [[nodiscard]] bool contains(const Use& use, T wanted) const {
        if (const T* value = map_.uniform(use.resource)) return *value == wanted;
        return !all_runs(use, [&](Interval, T value) { return value != wanted; });
    }

private:
    template <class Visit>
    bool all_runs(const Use& use, Visit visit) const {
        return all_intervals(use,
                             [&](Interval interval) { return map_.all_of(use.resource, interval, visit); });
    }

    template <class Visit>
    bool all_intervals(const Use& use, Visit visit) const {
        const Resource& resource = frame_.resources[use.resource];
        const auto within = [](std::uint64_t length, std::uint64_t begin, std::uint64_t end) {
            return Interval{begin, end == length ? line_end : end};
        };
        if (resource.kind == ResourceKind::buffer)
            return visit(within(resource.size.count, use.bytes.offset.count, use.bytes.end().count));

        const std::uint64_t layers = resource.layers;
        const std::uint64_t length = layers * resource.mips;
        if (use.layers.count == layers)
            return visit(within(length, use.mips.first * layers, use.mips.end() * layers));
        for (std::uint64_t mip = use.mips.first; mip < use.mips.end(); ++mip)
            if (!visit(within(length, mip * layers + use.layers.first, mip * layers + use.layers.end())))
                return false;
        return true;
    }

    const FrameDescription& frame_;
    RangeMap<ResourceId, T> map_;
};

} // namespace weft::plan
