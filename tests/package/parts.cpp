// Makes something of each optional part, so that each must link and start.
#include <weft/capture.hpp>
#include <weft/inspector.hpp>
#include <weft/random_frame.hpp>
#include <weft/ray_tracing.hpp>
#include <weft/reload.hpp>
#include <weft/report.hpp>
#include <weft/text.hpp>
#include <weft/weft.hpp>
#include <weft/wireframe.hpp>

#include <cstdio>

namespace {

weft::Result<> start_parts() {
    WEFT_SET(const weft::Gpu gpu, weft::Gpu::create());
    WEFT_TRY(weft::capture::parse_frame(R"({"resources": [], "passes": []})"));
    WEFT_TRY(weft::ImGuiRenderer::create(gpu));
    WEFT_TRY(weft::TextRenderer::create(gpu, weft::Fonts()));
    WEFT_TRY(weft::Wireframe::create(gpu));
    const weft::Inspector inspector;
    weft::ShaderReloader reloader({});
    WEFT_TRY(reloader.poll(gpu));
    return {};
}

} // namespace

int main() {
    const weft::Result<> started = start_parts();
    std::puts(started ? "started" : started.error().message.c_str());
}
