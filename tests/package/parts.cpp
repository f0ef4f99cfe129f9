// Makes something of each optional part, so that each must link and start. usage: parts FONT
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

weft::Result<> start_parts(const char* font) {
    WEFT_SET(const weft::Gpu gpu, weft::Gpu::create());
    WEFT_TRY(weft::capture::parse_frame(R"({"resources": [], "passes": []})"));
    ImGui::CreateContext();
    WEFT_TRY(weft::ImGuiRenderer::create(gpu));
    weft::Fonts fonts;
    WEFT_TRY(fonts.add(font));
    WEFT_TRY(weft::TextRenderer::create(gpu, std::move(fonts)));
    WEFT_TRY(weft::Wireframe::create(gpu));
    const weft::Inspector inspector;
    weft::ShaderReloader reloader({});
    WEFT_TRY(reloader.poll(gpu));
    return {};
}

} // namespace

int main(int count, char** arguments) {
    if (count != 2) return 2;
    const weft::Result<> started = start_parts(arguments[1]);
    std::puts(started ? "started" : started.error().message.c_str());
}
