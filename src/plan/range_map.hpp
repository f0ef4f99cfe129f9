// A value for every position of a line, stored once for each run of equal values.
#pragma once

#include <weft/table.hpp>

#include <algorithm>
#include <cstdint>
#include <map>

namespace weft::plan {

/// The positions [begin, end).
struct Interval {
    std::uint64_t begin = 0;
    std::uint64_t end = 0;
};

/// As the end of an interval: the rest of the line, however long it is.
inline constexpr std::uint64_t line_end = ~0ULL;

/// One line for each id. A line that is only ever assigned whole never touches the tree, and few
/// resources need more.
template <class Id, class T>
class RangeMap {
public:
    RangeMap(std::size_t lines, T initial) : lines_(lines, Line{.first = initial}) {}

    /// The value of the whole line, or null if it has several.
    [[nodiscard]] const T* uniform(Id id) const {
        return lines_[id].changes == 0 ? &lines_[id].first : nullptr;
    }

    /// Calls `visit(interval, value)` for each run within `where`, in order, until it returns false.
    /// Returns whether it never did.
    template <class Visit>
    bool all_of(Id id, Interval where, Visit visit) const {
        auto next = changes_.upper_bound({id, where.begin});
        T value = value_before(id, next);
        for (; next != changes_.end() && next->first < Key{id, where.end}; ++next) {
            if (!visit(Interval{where.begin, next->first.position}, value)) return false;
            where.begin = next->first.position;
            value = next->second;
        }
        return visit(where, value);
    }

    void assign(Id id, Interval where, T value) {
        if (uniform(id) && where.begin == 0 && where.end == line_end)
            lines_[id].first = value;
        else
            assign_part(id, where, value);
    }

private:
    struct Line {
        T first{};
        std::uint32_t changes = 0;
    };
    struct Key {
        Id id{};
        std::uint64_t position = 0;

        auto operator<=>(const Key&) const = default;
    };
    using Changes = std::map<Key, T>;

    [[nodiscard]] T value_before(Id id, Changes::const_iterator change) const {
        if (change == changes_.begin() || std::prev(change)->first.id != id) return lines_[id].first;
        return std::prev(change)->second;
    }

    void assign_part(Id id, Interval where, T value) {
        Line& line = lines_[id];
        const std::size_t others = changes_.size() - line.changes;
        auto next = changes_.lower_bound({id, where.begin});
        const T before = value_before(id, next);
        T after = before;
        for (; next != changes_.end() && next->first <= Key{id, where.end}; next = changes_.erase(next))
            after = next->second;

        if (where.end != line_end && after != value)
            next = changes_.emplace_hint(next, Key{id, where.end}, after);
        if (where.begin == 0)
            line.first = value;
        else if (before != value)
            changes_.emplace_hint(next, Key{id, where.begin}, value);
        line.changes = static_cast<std::uint32_t>(changes_.size() - others);
    }

    Table<Id, Line> lines_;
    Changes changes_; ///< Where each run but a line's first begins.
};

} // namespace weft::plan
