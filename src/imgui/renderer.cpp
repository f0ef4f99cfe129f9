// From ImGui's draw lists to one raster pass.
#include "imgui/textures.hpp"
#include "weft_imgui_shaders.hpp"

#include <algorithm>

namespace weft {
namespace ui {
namespace {

static_assert(sizeof(ImDrawVert) == sizeof(Vertex) && offsetof(ImDrawVert, col) == offsetof(Vertex, color),
              "the shader reads ImGui's default vertices");

constexpr ImGuiBackendFlags abilities =
    ImGuiBackendFlags_RendererHasVtxOffset | ImGuiBackendFlags_RendererHasTextures;

/// ImGui's standard callbacks are told apart by their addresses. Their bodies differ so that no linker merges
/// them.
enum class Request : std::uint8_t { reset, linear, nearest };
template <Request Which>
void marker(const ImDrawList*, const ImDrawCmd*) {
    [[maybe_unused]] const volatile Request which = Which;
}

/// Adds the commands of draw lists to a pass.
class ListPainter {
public:
    ListPainter(Frame& frame, RasterPass pass, const Graphics<DrawRoot>& pipeline, const Textures& textures,
                const ImDrawData& data, const ImageInfo& target)
        : frame_(frame), pass_(pass), pipeline_(pipeline), textures_(textures), data_(data),
          size_(static_cast<float>(target.extent.width), static_cast<float>(target.extent.height)),
          target_flags_(holds_light(target.format) ? target_is_linear : 0) {
        // By the target's size, not the display's: if they differ, the UI is cropped and not stretched.
        root_.scale = {2 * data.FramebufferScale.x / size_.x, 2 * data.FramebufferScale.y / size_.y};
        root_.shift = {-1 - data.DisplayPos.x * root_.scale[0], -1 - data.DisplayPos.y * root_.scale[1]};
    }

    void paint(const ImDrawList& list, ImGuiPlatformIO& platform) {
        root_.vertices =
            frame_.data(std::span(reinterpret_cast<const Vertex*>(list.VtxBuffer.Data), list.VtxBuffer.Size));
        const Indices indices = frame_.data(std::span(list.IdxBuffer.Data, list.IdxBuffer.Size));
        for (const ImDrawCmd& command : list.CmdBuffer) {
            if (command.UserCallback != nullptr) {
                call_back(list, command, platform);
            } else if (command.ElemCount > 0 && clip(command.ClipRect)) {
                use_texture(command.GetTexID());
                pass_.draw(pipeline_,
                           {.indices = indices,
                            .count = command.ElemCount,
                            .first = command.IdxOffset,
                            .base_vertex = static_cast<std::int32_t>(command.VtxOffset)},
                           root_);
            }
        }
    }

private:
    /// Returns whether anything is left to draw to.
    bool clip(const ImVec4& rect) {
        // In this order, a NaN becomes 0.
        const auto pixel = [](float at, float origin, float scale, float most) {
            return static_cast<std::int32_t>(std::min(most, std::max(0.F, (at - origin) * scale)));
        };
        const auto column = [&](float x) {
            return pixel(x, data_.DisplayPos.x, data_.FramebufferScale.x, size_.x);
        };
        const auto row = [&](float y) {
            return pixel(y, data_.DisplayPos.y, data_.FramebufferScale.y, size_.y);
        };
        const std::int32_t left = column(rect.x);
        const std::int32_t top = row(rect.y);
        const std::int32_t width = column(rect.z) - left;
        const std::int32_t height = row(rect.w) - top;
        if (width <= 0 || height <= 0) return false;
        pass_.scissor({left, top, static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)});
        return true;
    }

    void use_texture(ImTextureID id) {
        if (std::exchange(texture_, id) == id) return;
        const Textures::Binding binding = textures_.bind(frame_, id, sampler_);
        root_.image = binding.image;
        root_.flags = binding.flags | target_flags_;
    }

    void call_back(const ImDrawList& list, const ImDrawCmd& command, ImGuiPlatformIO& platform) {
        const ImDrawCallback callback = command.UserCallback;
        texture_.reset();
        if (callback == marker<Request::linear>) {
            sampler_ = Sampler::linear_clamp;
        } else if (callback == marker<Request::nearest>) {
            sampler_ = Sampler::nearest_clamp;
        } else if (callback == marker<Request::reset> || is_old_reset(callback)) {
            sampler_.reset();
        } else {
            pass_.callback([&list, &command, &platform](Recorder& recorder) {
                platform.Renderer_RenderState = &recorder;
                command.UserCallback(&list, &command);
                platform.Renderer_RenderState = nullptr;
            });
        }
    }

    static bool is_old_reset([[maybe_unused]] ImDrawCallback callback) {
#ifdef ImDrawCallback_ResetRenderState
        return callback == ImDrawCallback_ResetRenderState; // NOLINT(performance-no-int-to-ptr)
#else
        return false;
#endif
    }

    Frame& frame_;
    RasterPass pass_;
    const Graphics<DrawRoot>& pipeline_;
    const Textures& textures_;
    const ImDrawData& data_;
    ImVec2 size_;
    std::uint32_t target_flags_;
    DrawRoot root_{};
    std::optional<ImTextureID> texture_;
    std::optional<Sampler> sampler_;
};

} // namespace
} // namespace ui

struct ImGuiRenderer::State {
    State(const Device& device, Graphics<ui::DrawRoot> draw_pipeline)
        : pipeline(std::move(draw_pipeline)), textures(device) {
        io.BackendRendererName = "weft";
        io.BackendRendererUserData = this;
        io.BackendFlags |= ui::abilities;
        platform.Renderer_TextureMaxWidth = platform.Renderer_TextureMaxHeight =
            static_cast<int>(device.properties().limits.maxImageDimension2D);
        platform.DrawCallback_ResetRenderState = ui::marker<ui::Request::reset>;
        platform.DrawCallback_SetSamplerLinear = ui::marker<ui::Request::linear>;
        platform.DrawCallback_SetSamplerNearest = ui::marker<ui::Request::nearest>;
    }
    State(const State&) = delete;
    ~State() {
        for (ImTextureData* texture : platform.Textures) textures.destroy(*texture);
        platform.ClearRendererHandlers();
        io.BackendRendererName = nullptr;
        io.BackendRendererUserData = nullptr;
        io.BackendFlags &= ~ui::abilities;
    }

    ImGuiIO& io = ImGui::GetIO();
    ImGuiPlatformIO& platform = ImGui::GetPlatformIO();
    Graphics<ui::DrawRoot> pipeline;
    ui::Textures textures;
};

Result<ImGuiRenderer> ImGuiRenderer::create(const Device& device) {
    if (ImGui::GetCurrentContext() == nullptr || ImGui::GetIO().BackendRendererUserData != nullptr)
        return std::unexpected(Error{ErrorCode::invalid_argument,
                                     "ImGuiRenderer needs a current ImGui context that has no renderer yet"});
    WEFT_SET(auto pipeline, device.graphics<ui::DrawRoot>({.vertex = ui::shaders::imgui_vert,
                                                           .fragment = ui::shaders::imgui_frag,
                                                           .state = {.blend = alpha_blend}}));
    return ImGuiRenderer(std::make_unique<State>(device, std::move(pipeline)));
}

ImGuiRenderer::ImGuiRenderer(std::unique_ptr<State> state) : state_(std::move(state)) {}
ImGuiRenderer::ImGuiRenderer(ImGuiRenderer&&) noexcept = default;
ImGuiRenderer& ImGuiRenderer::operator=(ImGuiRenderer&&) noexcept = default;
ImGuiRenderer::~ImGuiRenderer() = default;

ImTextureID ImGuiRenderer::add(const Texture& texture, Sampler sampler) {
    return state_->textures.add(texture, sampler);
}

ImTextureID ImGuiRenderer::add(const Image& image, Sampler sampler) {
    return state_->textures.add(image, sampler);
}

void ImGuiRenderer::remove(ImTextureID id) {
    state_->textures.remove(id);
}

ImTextureID ImGuiRenderer::show(ImageRef image, Sampler sampler) {
    return state_->textures.add_for_frame(image, sampler, ImGui::GetFrameCount());
}

RasterPass ImGuiRenderer::draw(Frame& frame, const Attachment& target, const ImDrawData& data) {
    const RasterPass pass = frame.raster("imgui", {.color = {&target, 1}});
    if (data.Textures != nullptr)
        for (ImTextureData* request : *data.Textures)
            if (Result<> served = state_->textures.serve(*request); !served) {
                frame.fail(std::move(served).error());
                return pass;
            }

    ui::ListPainter painter(frame, pass, state_->pipeline, state_->textures, data, target.image.info());
    for (const ImDrawList* list : data.CmdLists) painter.paint(*list, state_->platform);
    return pass;
}

} // namespace weft
