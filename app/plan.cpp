#include "plan.hpp"

#include <weft/file.hpp>
#include <weft/report.hpp>

#include <cstdio>

namespace weft::app {
namespace {

bool is_standard_output(const std::filesystem::path& path) {
    return path == "-" || path == "/dev/stdout";
}

Result<> write_output(const std::filesystem::path& path, const std::string& text) {
    if (!is_standard_output(path)) return write_file(path, text);
    std::fputs(text.c_str(), stdout);
    return {};
}

Result<> check_outputs(const PlanCommand& command) {
    const auto refuse = [](const char* why) {
        return std::unexpected(Error{ErrorCode::invalid_argument, why});
    };
    int printed = command.json ? 1 : 0;
    for (const std::filesystem::path& path : {command.html, command.dot}) {
        std::error_code absent;
        if (std::filesystem::equivalent(path, command.frame, absent))
            return refuse("a report would overwrite the frame file");
        if (is_standard_output(path) && ++printed > 1)
            return refuse("only one of --json, --html and --dot can go to standard output");
    }
    return {};
}

Result<plan::Plan> plan_frame(const plan::FrameDescription& frame, const PlanCommand& command) {
    Result<plan::Plan> plan = plan::make_plan(frame, command.options);
    if (!plan) plan.error().message.insert(0, command.frame.string() + ": ");
    return plan;
}

} // namespace

Result<> run(const PlanCommand& command) {
    WEFT_TRY(check_outputs(command));
    WEFT_SET(const plan::FrameDescription frame, capture::load_frame(command.frame));
    WEFT_SET(const plan::Plan plan, plan_frame(frame, command));
    if (command.verify) WEFT_TRY(plan::verify(frame, plan));
    if (!command.html.empty()) WEFT_TRY(write_output(command.html, capture::html_report(frame, plan)));
    if (!command.dot.empty()) WEFT_TRY(write_output(command.dot, capture::dot_graph(frame, plan)));
    if (command.json) return write_output("-", capture::plan_json(frame, plan));
    if (is_standard_output(command.html) || is_standard_output(command.dot)) return {};
    return write_output("-", capture::summary(frame, plan));
}

} // namespace weft::app
