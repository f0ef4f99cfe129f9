// A short list for every id, all in one array.
#pragma once

#include <weft/table.hpp>

#include <cstdint>
#include <functional>
#include <numeric>
#include <span>
#include <utility>

namespace weft::plan {

template <class Id, class T>
class Lists {
public:
    /// Sorts values into `count` lists, keeping their order. `produce(add)` runs twice, and calls
    /// `add(id, value)` for every value both times.
    template <class Produce>
    static Lists gather(std::size_t count, Produce produce) {
        Lists lists;
        std::vector<std::uint32_t>& starts = lists.starts_;
        starts.assign(count + 2, 0);
        produce([&](Id id, const T&) { ++starts[static_cast<std::size_t>(id) + 2]; });
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        lists.values_.resize(starts.back());
        produce([&](Id id, const T& value) {
            lists.values_[starts[static_cast<std::size_t>(id) + 1]++] = value;
        });
        starts.pop_back();
        return lists;
    }

    void reserve(std::size_t lists, std::size_t values) {
        starts_.reserve(lists + 1);
        values_.reserve(values);
    }
    /// Adds to the list that the next `close` ends.
    void add(T value) { values_.push_back(value); }
    void close() { starts_.push_back(static_cast<std::uint32_t>(values_.size())); }

    std::span<const T> operator[](Id id) const {
        const auto index = static_cast<std::size_t>(id);
        return {values_.data() + starts_[index], values_.data() + starts_[index + 1]};
    }
    [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }
    [[nodiscard]] auto ids() const { return typename Table<Id, T>::Ids{size()}; }

    /// List after list.
    [[nodiscard]] const std::vector<T>& values() const& { return values_; }
    [[nodiscard]] std::vector<T> values() && { return std::move(values_); }

    /// For each of the `count` ids that the lists may hold, the lists that hold it.
    [[nodiscard]] Lists<T, Id> inverted(std::size_t count) const {
        return Lists<T, Id>::gather(count, [this](auto add) {
            for (const Id id : ids())
                for (const T value : (*this)[id]) add(value, id);
        });
    }

private:
    std::vector<std::uint32_t> starts_{0};
    std::vector<T> values_;
};

/// A stable sort in linear time, for keys below `key_count`.
template <class Values, class Key>
auto sorted_by(const Values& values, std::size_t key_count, Key key) {
    using T = std::remove_cvref_t<decltype(*values.begin())>;
    const auto produce = [&](auto add) {
        for (const T& value : values) add(static_cast<std::size_t>(std::invoke(key, value)), value);
    };
    return Lists<std::size_t, T>::gather(key_count, produce).values();
}

} // namespace weft::plan
