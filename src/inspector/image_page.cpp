#include "inspector/image_page.hpp"

#include "imgui/textures.hpp"
#include "weft_inspector_shaders.hpp"

#include <algorithm>

namespace weft::inspector {
namespace {

constexpr std::string_view copy_name = "inspector copy";
constexpr std::string_view preview_name = "inspector preview";
constexpr std::uint32_t longest_preview_side = 2048;

bool is_offered(const plan::Resource& resource) {
    return resource.kind == plan::ResourceKind::image && resource.name != copy_name &&
           resource.name != preview_name;
}

/// The passes that change an import's layout are added at submission, and change no texel.
bool changes_texels(const plan::FrameDescription& frame, plan::PassId pass, plan::ResourceId image) {
    const std::string& name = frame.resources[image].name;
    if (frame.passes[pass].name == "import " + name || frame.passes[pass].name == "export " + name)
        return false;
    return std::ranges::any_of(frame.uses_of(pass), [&](const plan::Use& use) {
        return use.resource == image && plan::writes(use.effect);
    });
}

/// How many before it have its name and satisfy `counts`.
template <class Id, class T>
std::size_t namesakes_before(const Table<Id, T>& items, Id id, const auto& counts) {
    return std::ranges::count_if(std::span(items).first(std::to_underlying(id)),
                                 [&](const T& item) { return item.name == items[id].name && counts(item); });
}

template <class Id>
std::optional<Id> find_name(const Table<Id, std::string>& names, const std::string& name) {
    const auto found = std::ranges::find(names, name);
    return found != names.end() ? std::optional(static_cast<Id>(found - names.begin())) : std::nullopt;
}

/// Shown only where there is a choice.
std::uint32_t choose_index(const char* label, int& index, std::uint32_t count) {
    const int last = static_cast<int>(count) - 1;
    if (last > 0) ImGui::SliderInt(label, &index, 0, last);
    return index = std::clamp(index, 0, last);
}

/// Sets the one field whose type suits the image. There is none for multisampled integers.
bool set_source(PreviewRoot& root, ImageRef image) {
    const ImageInfo info = image.info();
    const Numeric numeric = format_info(info.format).numeric;
    root.source = (info.samples > 1 ? 6 : info.volume ? 3 : 0) + std::to_underlying(numeric);
    switch (root.source) {
    case 0: root.real_2d = image; break;
    case 1: root.unsigned_2d = image; break;
    case 2: root.signed_2d = image; break;
    case 3: root.real_3d = image; break;
    case 4: root.unsigned_3d = image; break;
    case 5: root.signed_3d = image; break;
    case 6: root.multisampled = image; break;
    default: return false;
    }
    return true;
}

Extent preview_extent(Extent extent) {
    const std::uint32_t step = (std::max(extent.width, extent.height) - 1) / longest_preview_side + 1;
    return {(extent.width - 1) / step + 1, (extent.height - 1) / step + 1};
}

void show_fitted(ImGuiRenderer& renderer, ImageRef picture) {
    const ImVec2 size(static_cast<float>(picture.extent().width),
                      static_cast<float>(picture.extent().height));
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const float scale = std::min(std::max(room.x, 64.F) / size.x, std::max(room.y, 64.F) / size.y);
    ImGui::Image(renderer.show(picture, scale > 1 ? Sampler::nearest_clamp : Sampler::linear_clamp),
                 {size.x * scale, size.y * scale});
}

} // namespace

void ImagePage::watch(std::string image, std::string pass) {
    image_ = std::move(image);
    pass_ = std::move(pass);
    view_ = {};
}

void ImagePage::show(const Inspected& inspected, const Device& device, Frame& frame,
                     ImGuiRenderer& renderer) {
    const std::optional<plan::ResourceId> id = choose_image(inspected);
    if (!id) return quiet_text(image_.empty() ? "Choose an image." : "The frame has no such image.");
    const std::optional<plan::PassId> pass = choose_pass(inspected, *id);
    if (!pass && !pass_.empty()) return quiet_text("The frame has no such pass.");

    const plan::FrameDescription& last = inspected.frame;
    const ImageRef image =
        frame.find_image(last.resources[*id].name, namesakes_before(last.resources, *id, is_offered));
    if (!image) return quiet_text("The image is declared after the inspector is shown.");
    const ImageRef part = choose_part(image);
    quiet_text(describe(last.resources[*id]));

    const auto any = [](const plan::Pass&) { return true; };
    const Result<ImageRef> picture = pass ? preview(device, frame, part, last.passes[*pass].name,
                                                    namesakes_before(last.passes, *pass, any))
                                          : preview(device, frame, part, {}, 0);
    picture ? show_fitted(renderer, *picture) : text(picture.error().message);
}

std::optional<plan::ResourceId> ImagePage::choose_image(const Inspected& inspected) {
    if (ImGui::BeginCombo("Image", image_.c_str(), ImGuiComboFlags_HeightLarge)) {
        for (const plan::ResourceId id : inspected.frame.resources.ids()) {
            const std::string& name = inspected.names.resources[id];
            if (is_offered(inspected.frame.resources[id]) &&
                choice(static_cast<int>(id), name, name == image_))
                watch(name);
        }
        ImGui::EndCombo();
    }
    const std::optional<plan::ResourceId> id = find_name(inspected.names.resources, image_);
    return id && is_offered(inspected.frame.resources[*id]) ? id : std::nullopt;
}

std::optional<plan::PassId> ImagePage::choose_pass(const Inspected& inspected, plan::ResourceId image) {
    constexpr const char* latest = "(all so far)";
    if (ImGui::BeginCombo("After", pass_.empty() ? latest : pass_.c_str(), ImGuiComboFlags_HeightLarge)) {
        for (const plan::PassId id : inspected.frame.passes.ids()) {
            const std::string& name = inspected.names.passes[id];
            if (changes_texels(inspected.frame, id, image) &&
                choice(static_cast<int>(id), name, name == pass_))
                pass_ = name;
        }
        if (choice(-1, latest, pass_.empty())) pass_.clear();
        ImGui::EndCombo();
    }
    return find_name(inspected.names.passes, pass_);
}

ImageRef ImagePage::choose_part(ImageRef image) {
    const ImageRef mip = image.mip(choose_index("Mip", view_.mip, image.info().mips));
    const ImageRef part = mip.layer(choose_index("Layer", view_.layer, mip.info().layers));
    const ImageInfo info = part.info();
    choose_index(info.volume ? "Slice" : "Sample", view_.slice,
                 info.volume ? info.extent.depth : info.samples);
    ImGui::Combo("Channels", &view_.channel, "Colour\0Red\0Green\0Blue\0Alpha\0");
    const float speed = std::max(std::abs(view_.range[1] - view_.range[0]) / 200, 1e-6F);
    ImGui::DragFloat2("Black, white", view_.range.data(), speed, 0, 0, "%.5g",
                      ImGuiSliderFlags_NoRoundToFormat);
    return part;
}

Result<ImageRef> ImagePage::preview(const Device& device, Frame& frame, ImageRef part, std::string_view pass,
                                    std::size_t skip) {
    const auto refuse = [](const char* why) {
        return std::unexpected(Error{ErrorCode::unsuitable_access, why});
    };
    const ImageInfo info = part.info();
    const FormatInfo& format = format_info(info.format);
    if (!pipeline_) {
        WEFT_SET(pipeline_, device.fullscreen<PreviewRoot>(shaders::preview_frag));
    }
    if (!device.supports(info.format, VK_FORMAT_FEATURE_2_SAMPLED_IMAGE_BIT |
                                          VK_FORMAT_FEATURE_2_TRANSFER_SRC_BIT |
                                          VK_FORMAT_FEATURE_2_TRANSFER_DST_BIT))
        return refuse("The device cannot copy and sample this format.");
    const ImageRef copy = frame.snapshot(copy_name, part, pass, skip);
    if (!copy) return refuse("There is nothing to copy at that point.");

    const bool is_grey = is_depth_stencil(info.format) || !format.name.contains('G');
    PreviewRoot root{.size = {info.extent.width, info.extent.height},
                     .slice = view_.slice,
                     .channel = is_grey && format.block_width == 1 ? 0 : view_.channel - 1,
                     .range = view_.range,
                     .is_linear = ui::holds_light(info.format)};
    if (!set_source(root, copy)) return refuse("Multisampled integers cannot be shown.");
    const ImageRef picture = frame.image(preview_name, Format::rgba8, preview_extent(info.extent));
    frame.fullscreen(pipeline_, discard(picture), root).name(preview_name);
    return picture;
}

} // namespace weft::inspector
