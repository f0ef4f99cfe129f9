#pragma once

#include <weft/plan.hpp>

#include <algorithm>
#include <utility>

namespace weft::plan::verifier {

/// Cuts the resources into cells, numbered from 0, such that each use and each initialisation touches a
/// cell wholly or not at all. A cell is a run of bytes, or a run of layers in one mip.
class Cells {
public:
    Cells(const FrameDescription& frame, const Plan& plan);

    [[nodiscard]] std::size_t size() const { return size_; }

    /// `mips` rows of `count` cells, each row `stride` after the one before.
    struct Block {
        std::size_t first, count, mips, stride;

        void for_each(auto visit) const {
            for (std::size_t mip = 0; mip < mips; ++mip)
                for (std::size_t index = 0; index < count; ++index) visit(first + mip * stride + index);
        }
        [[nodiscard]] bool any_of(auto test) const {
            bool found = false;
            for_each([&](std::size_t cell) { found = found || test(cell); });
            return found;
        }
    };
    [[nodiscard]] Block of(const Use& use) const { return block(region(use)); }
    [[nodiscard]] Block of(const Initialisation& initialisation) const {
        return block(region(initialisation));
    }
    [[nodiscard]] Block of(ResourceId resource) const;

private:
    struct Region {
        ResourceId resource;
        Range mips;
        std::uint64_t begin, end; ///< Bytes or layers.
    };
    struct Grid {
        std::size_t first_cell = 0;
        std::size_t first_cut = 0;
        std::size_t cut_count = 0;
        std::size_t mips = 0;
    };

    [[nodiscard]] Region region(const Use& use) const;
    [[nodiscard]] static Region region(const Initialisation& initialisation);
    [[nodiscard]] Block block(const Region& region) const;

    const FrameDescription& frame_;
    std::vector<std::pair<ResourceId, std::uint64_t>> cuts_; ///< Sorted.
    Table<ResourceId, Grid> grids_;
    std::size_t size_ = 0;
};

} // namespace weft::plan::verifier
