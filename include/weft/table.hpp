// A vector that only its own kind of id can index.
#pragma once

#include <cstddef>
#include <vector>

namespace weft {

template <class Id, class T>
class Table : public std::vector<T> {
    using Base = std::vector<T>;

public:
    using Base::Base;

    Base::reference operator[](Id id) { return Base::operator[](static_cast<std::size_t>(id)); }
    Base::const_reference operator[](Id id) const { return Base::operator[](static_cast<std::size_t>(id)); }

    Id add(T value) {
        Base::push_back(std::move(value));
        return static_cast<Id>(Base::size() - 1);
    }

    /// Every id in order, for a range-based `for`.
    struct Ids {
        struct Iterator {
            std::size_t index;

            Id operator*() const { return static_cast<Id>(index); }
            void operator++() { ++index; }
            bool operator==(const Iterator&) const = default;
        };
        std::size_t count;

        [[nodiscard]] Iterator begin() const { return {0}; }
        [[nodiscard]] Iterator end() const { return {count}; }
    };
    [[nodiscard]] Ids ids() const { return {Base::size()}; }
};

} // namespace weft
