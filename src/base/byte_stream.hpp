#pragma once

#include <algorithm>
#include <cstring>
#include <memory>
#include <span>
#include <string_view>
#include <utility>

namespace weft {

/// Bytes appended one record after another. Clearing keeps the storage, so a steady frame allocates nothing.
class ByteStream {
public:
    /// Room for `size` more bytes, valid until the next call that adds any.
    std::byte* extend(std::size_t size) {
        if (size > capacity_ - size_) [[unlikely]]
            grow(size);
        return storage_.get() + std::exchange(size_, size_ + size);
    }

    void append(std::span<const std::byte> bytes) {
        if (!bytes.empty()) std::memcpy(extend(bytes.size()), bytes.data(), bytes.size());
    }
    /// Streams are compared byte by byte, so a record may have no padding.
    template <class T>
    void put(const T& record) {
        static_assert(std::has_unique_object_representations_v<T>);
        std::memcpy(extend(sizeof record), &record, sizeof record);
    }
    template <class T>
    void put_all(std::span<const T> records) {
        static_assert(std::has_unique_object_representations_v<T>);
        append(std::as_bytes(records));
    }
    void assign(const ByteStream& other) {
        clear();
        append(other.bytes());
    }
    void clear() { size_ = 0; }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::byte* data() { return storage_.get(); }
    [[nodiscard]] std::span<const std::byte> bytes() const { return {storage_.get(), size_}; }
    [[nodiscard]] std::string_view text() const {
        return {reinterpret_cast<const char*>(storage_.get()), size_};
    }
    bool operator==(const ByteStream& other) const { return text() == other.text(); }

private:
    [[gnu::noinline]] void grow(std::size_t more) {
        capacity_ = std::max({capacity_ * 2, size_ + more, std::size_t{64}});
        auto larger = std::make_unique_for_overwrite<std::byte[]>(capacity_);
        std::ranges::copy(bytes(), larger.get());
        storage_ = std::move(larger);
    }

    std::unique_ptr<std::byte[]> storage_;
    std::size_t size_ = 0;
    std::size_t capacity_ = 0;
};

/// Reads a value that need not be aligned.
template <class T>
[[nodiscard]] T load(const std::byte* from) {
    T value;
    std::memcpy(&value, from, sizeof value);
    return value;
}

} // namespace weft
