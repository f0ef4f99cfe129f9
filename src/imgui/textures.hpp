// What each `ImTextureID` stands for: ImGui's own textures, the application's, and images of the frame.
#pragma once

#include "imgui/shaders/imgui_roots.h"

#include <weft/imgui.hpp>

#include <unordered_map>
#include <variant>

namespace weft::ui {

/// Whether shaders see light in the format, not values that are encoded for a screen.
[[nodiscard]] bool holds_light(Format format);

class Textures {
public:
    using Source = std::variant<Texture, Image, ImageRef>;

    struct Binding {
        Read<glsl::texture2D> image{};
        std::uint32_t flags = 0; ///< For `DrawRoot`.
    };

    explicit Textures(Device device) : device_(std::move(device)) {}

    [[nodiscard]] ImTextureID add(Source source, Sampler sampler);
    /// Removed again once ImGui is at another frame.
    [[nodiscard]] ImTextureID add_for_frame(ImageRef image, Sampler sampler, int frame_count);
    void remove(ImTextureID id) { entries_.erase(id); }

    /// Creates, updates or destroys it, as its status asks.
    [[nodiscard]] Result<> serve(ImTextureData& request);
    void destroy(ImTextureData& request);

    /// An unknown id fails the frame. `sampler` replaces the id's own.
    [[nodiscard]] Binding bind(Frame& frame, ImTextureID id, std::optional<Sampler> sampler) const;

private:
    struct Entry {
        Source source;
        Sampler sampler;
        std::uint32_t flags;
    };

    Result<> create(ImTextureData& request);
    Result<> update(ImTextureData& request);

    Device device_;
    std::unordered_map<ImTextureID, Entry> entries_;
    ImTextureID last_id_ = ImTextureID_Invalid; // Ids never repeat, so a stale one is always noticed.
    std::vector<ImTextureID> of_frame_;
    int frame_count_ = 0;
    std::vector<unsigned char> rows_;
};

} // namespace weft::ui
