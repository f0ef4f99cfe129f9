#include "plan.hpp"

#include <weft/file.hpp>
#include <weft/report.hpp>

#include <cstdio>

namespace weft::app {
namespace {

Result<> check_output(const std::filesystem::path& output, const std::filesystem::path& frame) {
    std::error_code absent;
    if (!std::filesystem::equivalent(output, frame, absent)) return {};
    return std::unexpected(Error{ErrorCode::invalid_argument,
                                 "a report would overwrite the frame file '" + frame.string() + "'"});
}

Result<plan::Plan> plan_frame(const plan::FrameDescription& frame, const PlanCommand& command) {
    Result<plan::Plan> plan = plan::make_plan(frame, command.options);
    if (!plan) plan.error().message.insert(0, command.frame.string() + ": ");
    return plan;
}

} // namespace

Result<> run(const PlanCommand& command) {
    WEFT_TRY(check_output(command.html, command.frame));
    WEFT_TRY(check_output(command.dot, command.frame));
    WEFT_SET(const plan::FrameDescription frame, capture::load_frame(command.frame));
    WEFT_SET(const plan::Plan plan, plan_frame(frame, command));
    if (command.verify) WEFT_TRY(plan::verify(frame, plan));
    if (!command.html.empty()) WEFT_TRY(write_file(command.html, capture::html_report(frame, plan)));
    if (!command.dot.empty()) WEFT_TRY(write_file(command.dot, capture::dot_graph(frame, plan)));
    std::fputs((command.json ? capture::plan_json(frame, plan) : capture::summary(frame, plan)).c_str(),
               stdout);
    return {};
}

} // namespace weft::app
