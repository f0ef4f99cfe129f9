// Types for parameters only: they borrow their argument, so they are valid until the call returns.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <span>
#include <type_traits>
#include <utility>

namespace weft {

/// A span that also takes a braced list.
template <class T>
class List : public std::span<const T> {
public:
    using std::span<const T>::span;
    constexpr List() = default;
    constexpr List(std::initializer_list<T> items) : std::span<const T>(items.begin(), items.size()) {}
};

/// A vector, array or span of plain values.
template <class R>
concept Values = requires(const R& range) { std::span(range); };

template <Values R>
using ValueOf = std::remove_const_t<typename decltype(std::span(std::declval<const R&>()))::element_type>;

/// A view of the values, valid while they are.
template <Values R>
std::span<const std::byte> bytes_of(const R& range) {
    static_assert(std::is_trivially_copyable_v<ValueOf<R>>, "data for the GPU must be trivially copyable");
    return std::as_bytes(std::span(range));
}

/// Calls a function object that it does not own.
template <class Signature>
class FunctionRef;

template <class Return, class... Args>
class FunctionRef<Return(Args...)> {
public:
    template <class F>
        requires std::is_invocable_r_v<Return, const F&, Args...>
    FunctionRef(const F& function)
        : function_(&function), call_([](const void* target, Args... args) -> Return {
              return (*static_cast<const F*>(target))(std::forward<Args>(args)...);
          }) {}

    Return operator()(Args... args) const { return call_(function_, std::forward<Args>(args)...); }

private:
    const void* function_;
    Return (*call_)(const void*, Args...);
};

} // namespace weft
