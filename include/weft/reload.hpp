// Shaders that follow their sources while the program runs. Link weft::reload; see docs/pipelines.md.
#pragma once

#include <weft/device.hpp>
#include <weft/shader_sources.hpp>

#include <chrono>

namespace weft {

/// Watches and compiles on a thread of its own. Its functions are for one thread at a time.
class ShaderReloader {
public:
    /// What the sets point to outlives the reloader. A shader whose source is absent stays as it is.
    /// Files are read every `interval`, and compiled once two readings agree.
    explicit ShaderReloader(List<ShaderSources> sets,
                            std::chrono::milliseconds interval = std::chrono::milliseconds(100));
    ShaderReloader(ShaderReloader&&) noexcept;
    ShaderReloader& operator=(ShaderReloader&&) noexcept;
    ~ShaderReloader();

    /// Gives the device's pipelines whatever has been compiled since the last call, and returns how many
    /// shaders changed. With nothing new it reads one flag. Call it between frames: its only failure is
    /// `frame_open`, after which the next call catches up.
    [[nodiscard]] Result<std::uint32_t> poll(const Device& device);

    /// The messages, to show to the user, of the shaders that do not compile or that a pipeline refused.
    /// Those keep their old code. Empty once all is well; valid until the next `poll`.
    [[nodiscard]] std::string_view errors() const;

    /// A shader with its newest accepted code, for pipelines made later. Valid until the next `poll`.
    [[nodiscard]] Shader latest(const Shader& shader) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace weft
