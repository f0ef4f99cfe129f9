// The little JSON that frame files need. Only json.cpp includes the JSON library.
#pragma once

#include <weft/error.hpp>

#include <functional>
#include <span>
#include <vector>

namespace weft::capture::json {

/// In quotes, with U+FFFD for whatever is not UTF-8.
[[nodiscard]] std::string quote(std::string_view text);

/// With U+FFFD for whatever is not UTF-8.
[[nodiscard]] std::string valid_utf8(std::string_view text);

/// Appends the elements of one array or object, with commas between them.
class List {
public:
    explicit List(std::string& out, std::string_view lead = "") : out_(out), lead_(lead) {}

    /// Starts an element; append its text to the result.
    std::string& next() { return out_.append(std::exchange(empty_, false) ? "" : ",").append(lead_); }

private:
    std::string& out_;
    std::string_view lead_;
    bool empty_ = true;
};

enum class Type : std::uint8_t { absent, boolean, whole_number, other_number, text, list, object };

/// A field's value. `null` counts as absent.
struct Value {
    Type type = Type::absent;
    std::uint64_t number = 0;
    std::string text{};
    std::vector<Value> items{}; ///< Of a plain list, cut short after `max_items + 1`.
};
inline constexpr std::size_t max_items = 64;

struct Shape;

struct Field {
    std::string_view key;
    const Shape* shape = nullptr; ///< Set if the field holds an object, or a list of them.
    bool repeated = false;
};

/// The fields of an object that matter. All others are skipped without being stored.
struct Shape {
    std::span<const Field> fields;
};

/// The fields of one object.
struct Record {
    const Shape* shape = nullptr;
    std::vector<Value> values{};

    /// `key` is one of the shape's.
    [[nodiscard]] const Value& operator[](std::string_view key) const;
};

/// Streams through `text`, handing over each object that has a shape as it ends, inner ones first. Memory
/// does not grow with their number. Errors, the visitor's too, are prefixed with the place:
/// `passes[2] "blur", uses[0]: `.
[[nodiscard]] Result<> visit(std::string_view text, const Shape& root,
                             const std::function<Result<>(const Record&)>& visitor);

/// One field of the outermost object, reading no further than needed. Absent after a syntax error.
[[nodiscard]] Value peek(std::string_view text, std::string_view key);

} // namespace weft::capture::json
