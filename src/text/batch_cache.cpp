#include "text/batch_cache.hpp"

#include <algorithm>
#include <cstring>

namespace weft::text {
namespace {

constexpr std::size_t labels_per_batch = 64;
/// A label of this many bytes is a batch of its own.
constexpr std::size_t long_label = 256;
constexpr std::uint32_t draws_per_sweep = 128;

/// All that a label's quads depend on, but for the text that follows it in a key.
struct LabelKey {
    glsl::vec2 position;
    float size;
    std::uint32_t align;
    std::uint64_t length;
};

} // namespace

std::span<const Label> BatchCache::first_batch(std::span<const Label> labels) {
    labels = labels.first(std::min(labels.size(), labels_per_batch));
    const auto end =
        std::ranges::find_if(labels, [](const Label& label) { return label.text.size() >= long_label; });
    return {labels.begin(), std::max(end, labels.begin() + 1)};
}

Result<Quads> BatchCache::find(Frame& frame, std::span<const Label> labels, Extent target) {
    write_key(labels, target);
    const auto [entry, is_new] =
        batches_.try_emplace(std::hash<std::string_view>()({key_.data(), key_.size()}));
    Batch& batch = entry->second;
    batch.used = true;

    const auto keep = [&](const Place& page) { return atlas_.keep(page); };
    if (batch.key != key_ || !std::ranges::all_of(batch.pages, keep)) {
        WEFT_SET(const std::span<const Quad> quads, maker_.make(labels, target));
        if (is_new) return Quads{frame.data(quads), quads.size()};
        WEFT_TRY(store(batch, quads));
    }
    return Quads{batch.quads, batch.count};
}

void BatchCache::end_draw() {
    if (++draws_ % draws_per_sweep == 0) forget_unused(batches_);
}

void BatchCache::write_key(std::span<const Label> labels, Extent target) {
    std::size_t size = sizeof target;
    for (const Label& label : labels) size += sizeof(LabelKey) + label.text.size();
    key_.resize(size);

    char* end = key_.data();
    const auto append = [&](const auto& value) {
        std::memcpy(end, &value, sizeof value);
        end += sizeof value;
    };
    append(target);
    for (const Label& label : labels) {
        append(LabelKey{label.position, label.style.size, std::to_underlying(label.style.align),
                        label.text.size()});
        end = std::copy_n(label.text.begin(), label.text.size(), end);
    }
}

Result<> BatchCache::store(Batch& batch, std::span<const Quad> quads) {
    Batch made{.key = key_, .count = quads.size()};
    if (!quads.empty()) {
        WEFT_SET(made.quads, device_.create_asset("glyph quads", quads));
    }
    for (const Quad& quad : quads)
        if (const std::uint32_t slot = quad.page_and_label % (1U << page_bits);
            !std::ranges::contains(made.pages, slot, &Place::slot))
            made.pages.push_back(atlas_.page_in(slot));
    batch = std::move(made);
    return {};
}

} // namespace weft::text
