// The quads of labels that stand still, kept on the GPU so that a frame does no work for each glyph.
#pragma once

#include "text/quad_maker.hpp"

namespace weft::text {

struct Quads {
    Read<Quad> first{};
    std::size_t count = 0;
};

class BatchCache {
public:
    BatchCache(Device device, QuadMaker& maker, Atlas& atlas)
        : device_(std::move(device)), maker_(maker), atlas_(atlas) {}

    /// The labels at the start that make one batch. A change to one label remakes only its batch.
    [[nodiscard]] static std::span<const Label> first_batch(std::span<const Label> labels);

    [[nodiscard]] Result<Quads> find(Frame& frame, std::span<const Label> labels, Extent target);
    /// Now and then forgets the batches that have not been drawn since it last did so.
    void end_draw();

private:
    /// Empty until it is seen a second time, so that moving text makes no buffers.
    struct Batch {
        std::vector<char> key{};
        Asset<Quad> quads{};
        std::size_t count = 0;
        std::vector<Place> pages{};
        bool used = true;
    };

    void write_key(std::span<const Label> labels, Extent target);
    Result<> store(Batch& batch, std::span<const Quad> quads);

    Device device_;
    QuadMaker& maker_;
    Atlas& atlas_;
    std::unordered_map<std::size_t, Batch> batches_; ///< By the hash of their keys.
    std::vector<char> key_;
    std::uint32_t draws_ = 0;
};

} // namespace weft::text
