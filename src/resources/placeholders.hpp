// The images that unset and freed heap slots show.
#pragma once

#include "resources/image_state.hpp"

namespace weft::detail {

struct Placeholders {
    std::vector<std::unique_ptr<ImageState>> images;
    std::vector<ImageState::ViewHandle> views;
};

/// Sampled ones are magenta, or zero if they hold integers. Storage ones are apart, so writes to an unset
/// field land where nothing samples them.
[[nodiscard]] Result<> add_placeholders(Store& store, Placeholders& placeholders);

} // namespace weft::detail
