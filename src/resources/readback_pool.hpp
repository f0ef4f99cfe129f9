#pragma once

#include "resources/buffer_state.hpp"

namespace weft::detail {

/// Mapped buffers for readbacks. Allocating and mapping one takes longer than filling it. Thread-safe.
class ReadbackPool {
public:
    explicit ReadbackPool(Store& store) : store_(store) {}

    /// Gives its buffer back when it is destroyed, so it is retired like a resource.
    class Loan : public Retirable {
    public:
        Loan(ReadbackPool& pool, std::unique_ptr<BufferState> lent) : buffer(std::move(lent)), pool_(pool) {}
        ~Loan() override { pool_.give_back(std::move(buffer)); }

        std::unique_ptr<BufferState> buffer;

    private:
        ReadbackPool& pool_;
    };

    /// Of at least `size`, and at most twice that.
    [[nodiscard]] Result<std::unique_ptr<Loan>> borrow(Bytes size);
    /// Frees the buffers that nothing has borrowed since the last call.
    void trim();

private:
    struct Spare {
        std::unique_ptr<BufferState> buffer;
        bool idle = false;
    };

    void give_back(std::unique_ptr<BufferState> buffer);

    Store& store_;
    std::mutex mutex_;
    std::vector<Spare> spares_; // Oldest first.
};

} // namespace weft::detail
