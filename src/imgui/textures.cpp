#include "imgui/textures.hpp"

namespace weft::ui {

bool holds_light(Format format) {
    const FormatInfo& info = format_info(format);
    return info.srgb || (info.name.contains("FLOAT") && !is_depth_stencil(format));
}

ImTextureID Textures::add(Source source, Sampler sampler) {
    const Format format = std::visit([](const auto& image) { return image.info().format; }, source);
    entries_.emplace(++last_id_,
                     Entry{std::move(source), sampler, holds_light(format) ? texture_is_linear : 0});
    return last_id_;
}

ImTextureID Textures::add_for_frame(ImageRef image, Sampler sampler, int frame_count) {
    if (std::exchange(frame_count_, frame_count) != frame_count) {
        for (const ImTextureID id : of_frame_) remove(id);
        of_frame_.clear();
    }
    return of_frame_.emplace_back(add(image, sampler));
}

Result<> Textures::serve(ImTextureData& request) {
    if (request.Status == ImTextureStatus_WantCreate) return create(request);
    if (request.Status == ImTextureStatus_WantUpdates) return update(request);
    if (request.Status == ImTextureStatus_WantDestroy) destroy(request);
    return {};
}

Result<> Textures::create(ImTextureData& request) {
    const bool is_alpha = request.Format == ImTextureFormat_Alpha8;
    const ImageInfo info{
        is_alpha ? Format::r8 : Format::rgba8,
        {static_cast<std::uint32_t>(request.Width), static_cast<std::uint32_t>(request.Height)}};
    const std::span texels(request.Pixels, static_cast<std::size_t>(request.GetSizeInBytes()));
    WEFT_SET(Texture texture, device_.create_texture("imgui texture", info, texels));
    remove(request.TexID);
    request.SetTexID(add(std::move(texture), Sampler::linear_clamp));
    if (is_alpha) entries_.at(request.TexID).flags = texture_is_alpha;
    request.SetStatus(ImTextureStatus_OK);
    return {};
}

Result<> Textures::update(ImTextureData& request) {
    const auto found = entries_.find(request.TexID);
    if (found == entries_.end()) return create(request);
    for (const ImTextureRect& rect : request.Updates) {
        if (rect.w == 0 || rect.h == 0) continue;
        rows_.clear();
        for (int row = rect.y; row < rect.y + rect.h; ++row) {
            const auto* first = static_cast<const unsigned char*>(request.GetPixelsAt(rect.x, row));
            rows_.insert(rows_.end(), first, first + std::ptrdiff_t{rect.w} * request.BytesPerPixel);
        }
        WEFT_TRY(device_.upload(std::get<Texture>(found->second.source), rows_,
                                {.offset = {rect.x, rect.y}, .extent = Extent{rect.w, rect.h}}));
    }
    request.SetStatus(ImTextureStatus_OK);
    return {};
}

void Textures::destroy(ImTextureData& request) {
    remove(request.TexID);
    request.SetTexID(ImTextureID_Invalid);
    request.SetStatus(ImTextureStatus_Destroyed);
}

Textures::Binding Textures::bind(Frame& frame, ImTextureID id, std::optional<Sampler> sampler) const {
    const auto found = entries_.find(id);
    if (found == entries_.end()) {
        frame.fail(
            {ErrorCode::foreign_handle, "pass 'imgui': texture id " + std::to_string(id) +
                                            " was removed, is of an earlier frame, or was never given out"});
        return {};
    }
    const Entry& entry = found->second;
    const Sampler chosen = sampler.value_or(entry.sampler);
    if (const auto* texture = std::get_if<Texture>(&entry.source))
        return {texture->with(chosen), entry.flags};
    const auto* image = std::get_if<Image>(&entry.source);
    return {(image ? frame.import(*image) : std::get<ImageRef>(entry.source)).with(chosen), entry.flags};
}

} // namespace weft::ui
