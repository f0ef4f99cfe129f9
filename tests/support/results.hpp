// Assertions on weft::Result.
#pragma once

#include <weft/error.hpp>

#include <gtest/gtest.h>

#include <stdexcept>

namespace weft::test {

/// The value; a failure ends the test with its message.
template <class T>
T must(Result<T> result) {
    if (!result)
        throw std::runtime_error(std::string(to_string(result.error().code)) + ": " + result.error().message);
    if constexpr (!std::is_void_v<T>) return *std::move(result);
}

testing::AssertionResult is_error(const Error* error, ErrorCode code,
                                  std::initializer_list<std::string_view> words);

/// For EXPECT_TRUE: it failed with this code, and its message holds all the words.
template <class T>
testing::AssertionResult fails(const Result<T>& result, ErrorCode code,
                               std::initializer_list<std::string_view> words = {}) {
    return is_error(result ? nullptr : &result.error(), code, words);
}

} // namespace weft::test
