#include "support/allocation_counter.hpp"

#include <malloc.h>

#include <cstdlib>
#include <new>

namespace {

thread_local std::uint64_t count = 0;
thread_local std::int64_t bytes = 0;

void* counted(void* memory) {
    if (memory == nullptr) throw std::bad_alloc();
    if (weft::test::Uncounted::depth == 0) {
        ++count;
        bytes += static_cast<std::int64_t>(malloc_usable_size(memory));
    }
    return memory;
}

void release(void* memory) {
    if (weft::test::Uncounted::depth == 0) bytes -= static_cast<std::int64_t>(malloc_usable_size(memory));
    std::free(memory);
}

} // namespace

std::uint64_t weft::test::allocations() {
    return count;
}

std::int64_t weft::test::live_bytes() {
    return bytes;
}

// The array and nothrow forms call these.

void* operator new(std::size_t size) {
    return counted(std::malloc(size));
}
void* operator new(std::size_t size, std::align_val_t alignment) {
    const auto unit = static_cast<std::size_t>(alignment);
    return counted(std::aligned_alloc(unit, (size + unit - 1) / unit * unit));
}
void operator delete(void* memory) noexcept {
    release(memory);
}
void operator delete(void* memory, std::size_t) noexcept {
    release(memory);
}
void operator delete(void* memory, std::align_val_t) noexcept {
    release(memory);
}
void operator delete(void* memory, std::size_t, std::align_val_t) noexcept {
    release(memory);
}
