// Typed reading of one object's fields, with an error that says what was expected.
#pragma once

#include "base/fail.hpp"
#include "capture/json.hpp"
#include "capture/words.hpp"

#include <weft/capture.hpp>

namespace weft::capture {

/// Keeps the first failure and gives harmless values after it, so a caller reads all and checks once.
class Fields {
public:
    explicit Fields(const json::Record& record) : record_(record) {}

    [[nodiscard]] Result<> status() const { return status_; }
    [[nodiscard]] bool has(std::string_view key) const { return record_[key].type != json::Type::absent; }

    bool flag(std::string_view key, bool fallback = false) {
        if (!has(key)) return fallback;
        if (record_[key].type != json::Type::boolean) expected(key, "true or false");
        return record_[key].number != 0;
    }

    /// Required if there is no fallback.
    template <class T>
    T number(std::string_view key, T least, T most, std::optional<std::type_identity_t<T>> fallback = {}) {
        if (!has(key) && fallback) return *fallback;
        if (within(record_[key], least, most)) return static_cast<T>(record_[key].number);
        expected(key, std::format("a whole number from {} to {}", least, most));
        return least;
    }

    /// A list of `fewest` or more numbers that replace the first of `values`, as `form` shows it.
    template <class T, std::size_t Count>
    std::array<T, Count> numbers(std::string_view key, std::array<T, Count> values, std::size_t fewest,
                                 std::string_view form) {
        const std::vector<json::Value>& items = record_[key].items;
        const auto fits = [](const json::Value& item) { return within(item, 0, ~T{}); };
        if (items.size() < fewest || items.size() > Count || !std::ranges::all_of(items, fits))
            expected(key, std::format("{}, in whole numbers below 2^{}", form, sizeof(T) * 8));
        else
            std::ranges::transform(items, values.begin(),
                                   [](auto& item) { return static_cast<T>(item.number); });
        return values;
    }

    std::string_view text(std::string_view key) {
        const json::Value& value = record_[key];
        if (value.type != json::Type::text)
            expected(key, "a string");
        else if (value.text.size() > limits::name_bytes)
            refuse(fail(ErrorCode::limit_exceeded, "\"{}\" is longer than the limit of {} bytes", key,
                        limits::name_bytes));
        return status_ ? value.text : std::string_view{};
    }

    /// In any letter case. Required if there is no fallback.
    template <class T, std::size_t Count>
    T word(std::string_view key, const std::array<Word<T>, Count>& words,
           std::optional<std::type_identity_t<T>> fallback = {}) {
        return !has(key) && fallback ? *fallback : meaning(key, record_[key], words);
    }

    /// A list of words and numbers, joined as bits.
    template <std::size_t Count>
    std::uint64_t flags(std::string_view key, const std::array<Word<std::uint64_t>, Count>& words) {
        const json::Value& list = record_[key];
        if (list.type != json::Type::list || list.items.size() > json::max_items)
            expected(key, "a short list");
        std::uint64_t flags = 0;
        for (const json::Value& item : list.items)
            flags |= item.type == json::Type::whole_number ? item.number : meaning(key, item, words);
        return flags;
    }

    void expected(std::string_view key, std::string_view what) { expected(key, what, record_[key]); }

    void refuse(std::unexpected<Error> failure) {
        if (status_) status_ = std::move(failure);
    }

private:
    static bool within(const json::Value& value, std::uint64_t least, std::uint64_t most) {
        return value.type == json::Type::whole_number && value.number >= least && value.number <= most;
    }

    template <class T, std::size_t Count>
    T meaning(std::string_view key, const json::Value& value, const std::array<Word<T>, Count>& words) {
        const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c; };
        for (const Word<T>& word : words)
            if (std::ranges::equal(word.text, value.text, {}, {}, lower)) return word.meaning;
        std::string choices = "one of";
        for (const Word<T>& word : words)
            choices.append(&word == words.data() ? " " : ", ").append(word.text);
        expected(key, choices, value);
        return words[0].meaning;
    }

    void expected(std::string_view key, std::string_view what, const json::Value& found) {
        if (found.type == json::Type::absent)
            return refuse(fail(ErrorCode::invalid_file, "\"{}\" is missing; it must be {}", key, what));
        const std::string text = found.text.substr(0, 80);
        const std::string shown = found.type == json::Type::text           ? json::quote(text)
                                  : found.type == json::Type::whole_number ? std::to_string(found.number)
                                                                           : text;
        refuse(fail(ErrorCode::invalid_file, "\"{}\" must be {}{}{}", key, what,
                    shown.empty() ? "" : ", not ", shown));
    }

    const json::Record& record_;
    Result<> status_;
};

} // namespace weft::capture
