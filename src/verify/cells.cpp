#include "verify/cells.hpp"

namespace weft::plan::verifier {

Cells::Cells(const FrameDescription& frame, const Plan& plan)
    : frame_(frame), grids_(frame.resources.size()) {
    const auto cut = [&](const Region& region) {
        cuts_.insert(cuts_.end(), {{region.resource, region.begin}, {region.resource, region.end}});
        Grid& grid = grids_[region.resource];
        grid.mips = std::max<std::size_t>(grid.mips, region.mips.end());
    };
    for (const Use& use : frame.uses) cut(region(use));
    for (const Initialisation& initialisation : plan.initialisations) cut(region(initialisation));
    std::ranges::sort(cuts_);
    cuts_.erase(std::ranges::unique(cuts_).begin(), cuts_.end());

    for (const auto& [resource, offset] : cuts_) ++grids_[resource].cut_count;
    std::size_t next_cut = 0;
    for (Grid& grid : grids_) {
        grid.first_cut = std::exchange(next_cut, next_cut + grid.cut_count);
        grid.first_cell = std::exchange(size_, size_ + grid.cut_count * grid.mips);
    }
}

Cells::Block Cells::of(ResourceId resource) const {
    const Grid& grid = grids_[resource];
    return {grid.first_cell, grid.cut_count, grid.mips, grid.cut_count};
}

Cells::Region Cells::region(const Use& use) const {
    if (frame_.resources[use.resource].kind == ResourceKind::image)
        return {use.resource, use.mips, use.layers.first, use.layers.end()};
    return {use.resource, {0, 1}, use.bytes.offset.count, use.bytes.end().count};
}

Cells::Region Cells::region(const Initialisation& initialisation) {
    return {initialisation.image, initialisation.mips, initialisation.layers.first,
            initialisation.layers.end()};
}

Cells::Block Cells::block(const Region& region) const {
    const Grid& grid = grids_[region.resource];
    const auto cuts = std::span(cuts_).subspan(grid.first_cut, grid.cut_count);
    const auto index = [&](std::uint64_t offset) {
        return static_cast<std::size_t>(std::ranges::lower_bound(cuts, std::pair(region.resource, offset)) -
                                        cuts.begin());
    };
    const std::size_t begin = index(region.begin);
    return {grid.first_cell + region.mips.first * grid.cut_count + begin, index(region.end) - begin,
            region.mips.count, grid.cut_count};
}

} // namespace weft::plan::verifier
