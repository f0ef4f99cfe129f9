#include "execute/callback_roots.hpp"

namespace weft::detail {

Result<CallbackRoots::Root> CallbackRoots::add(Bytes size) {
    size = align_up(size, pointer_alignment);
    if (chunk_.data == nullptr || used_ + size > chunk_size) {
        send();
        const std::scoped_lock lock(mutex_);
        WEFT_SET(const BumpAllocator::Block block,
                 memory_.allocate(std::max(size, chunk_size), pointer_alignment));
        if (size > chunk_size) return Root{block.data, block.address()};
        chunk_ = block;
    }
    const Bytes offset = std::exchange(used_, used_ + size);
    return Root{&gathered_[offset.count], chunk_.address() + offset.count};
}

void CallbackRoots::send() {
    if (chunk_.data != nullptr) std::memcpy(chunk_.data, gathered_.data(), used_.count);
    chunk_ = {};
    used_ = {};
}

} // namespace weft::detail
