#include "reload/compile.hpp"

#include <weft/reload.hpp>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace weft {
namespace reload {

struct Watched {
    ShaderSources set{};
    ShaderSources::File file{};

    Paths inputs{};                        ///< The watching thread's.
    std::optional<Result<Code>> pending{}; ///< Handed over under the mutex.
    Code accepted{};                       ///< The caller's, as is `error`.
    std::string error{};

    [[nodiscard]] Shader with(const Code& code) const {
        Shader shader = *file.shader;
        shader.code = code;
        return shader;
    }

    /// Whether the pipelines got other code.
    Result<bool> accept(const Device& device, const Result<Code>& code) {
        if (!code) return std::unexpected(code.error());
        if (*code == accepted) return false;
        WEFT_TRY(device.replace_shader(with(*code)));
        accepted = *code;
        return true;
    }
};

} // namespace reload

using reload::Code;
using reload::Watched;

struct ShaderReloader::State {
    std::vector<Watched> shaders;
    std::string errors;
    std::mutex mutex;
    std::condition_variable_any sleeper;
    std::atomic<bool> has_pending = false;
    std::jthread watcher; // Last, so that it ends first.

    /// The first round compiles everything: that finds the includes, and any edits since the build.
    void watch(const std::stop_token& stop, std::chrono::milliseconds interval) {
        reload::SourceFiles files;
        while (!stop.stop_requested()) {
            compile_changed(stop, files);
            std::unique_lock lock(mutex);
            sleeper.wait_for(lock, stop, interval, [] { return false; });
        }
    }

    /// Hands a round over at once, so that the shaders that share an include change in the same frame.
    void compile_changed(const std::stop_token& stop, reload::SourceFiles& files) {
        const reload::Paths changed = files.scan();
        const auto has_changed = [&](const auto& path) { return changed.contains(path); };
        std::vector<std::pair<Watched*, Result<Code>>> round;
        for (Watched& shader : shaders) {
            if (stop.stop_requested()) return;
            if (!shader.inputs.empty() && std::ranges::none_of(shader.inputs, has_changed)) continue;
            reload::Compilation made = reload::compile(shader.set, shader.file, files);
            shader.inputs = std::move(made.inputs);
            if (made.code) round.emplace_back(&shader, *std::move(made.code));
        }
        if (round.empty()) return;

        const std::scoped_lock lock(mutex);
        for (auto& [shader, code] : round) shader->pending = std::move(code);
        has_pending = true;
    }

    void gather_errors() {
        errors.clear();
        for (const Watched& shader : shaders) {
            errors += shader.error;
            if (!errors.empty() && !errors.ends_with('\n')) errors += '\n';
        }
    }
};

ShaderReloader::ShaderReloader(List<ShaderSources> sets, std::chrono::milliseconds interval)
    : state_(std::make_unique<State>()) {
    for (const ShaderSources& set : sets)
        for (const ShaderSources::File& file : set.files)
            state_->shaders.push_back(
                {.set = set, .file = file, .accepted = {file.shader->code.begin(), file.shader->code.end()}});
    state_->watcher = std::jthread(
        [state = state_.get(), interval](const std::stop_token& stop) { state->watch(stop, interval); });
}

ShaderReloader::ShaderReloader(ShaderReloader&&) noexcept = default;
ShaderReloader& ShaderReloader::operator=(ShaderReloader&&) noexcept = default;
ShaderReloader::~ShaderReloader() = default;

Result<std::uint32_t> ShaderReloader::poll(const Device& device) {
    if (!state_->has_pending) return 0;
    const std::scoped_lock lock(state_->mutex);
    std::uint32_t replaced = 0;
    for (Watched& shader : state_->shaders) {
        if (!shader.pending) continue;
        const Result<bool> changed = shader.accept(device, *shader.pending);
        if (!changed && changed.error().code == ErrorCode::frame_open)
            return std::unexpected(changed.error());
        replaced += changed.value_or(false) ? 1 : 0;
        shader.error = changed ? "" : changed.error().message;
        shader.pending.reset();
    }
    state_->has_pending = false;
    state_->gather_errors();
    return replaced;
}

std::string_view ShaderReloader::errors() const {
    return state_->errors;
}

Shader ShaderReloader::latest(const Shader& shader) const {
    for (const Watched& watched : state_->shaders)
        if (watched.file.shader->name == shader.name && watched.file.shader->set == shader.set)
            return watched.with(watched.accepted);
    return shader;
}

} // namespace weft
