// The `weft` command's flags and exit status. A subcommand is an options struct with a `run` function in a
// file of its own, and an `add_` function here: only this file pays for compiling CLI11.
#include "live/bench.hpp"
#include "live/check.hpp"
#include "plan.hpp"
#include "render_command.hpp"
#include "view/view_command.hpp"

#include <weft/report.hpp>

#include <CLI/CLI.hpp>

#include <charconv>
#include <cstdio>

namespace weft::app {
namespace {

constexpr int failed = 1;
constexpr int bad_input = 2;

/// Runs the subcommand that was chosen.
using Action = std::function<Result<>()>;

/// Adds a subcommand, and gives it with the options that its flags are to fill.
template <class Command>
std::pair<CLI::App&, Command&> add_command(CLI::App& app, Action& action, const std::string& name,
                                           const std::string& description, const std::string& examples) {
    const auto command = std::make_shared<Command>();
    CLI::App& flags = *app.add_subcommand(name, description)->footer("Examples:\n" + examples);
    flags.callback([&action, command] { action = [command] { return run(*command); }; });
    return {flags, *command};
}

/// Adds a flag that takes one of some words, in any letter case.
template <class T>
CLI::Option* add_choice(CLI::App& flags, const std::string& name, T& value,
                        const std::vector<std::pair<std::string, T>>& choices,
                        const std::string& description) {
    const auto choose = [&value, choices](const std::string& word) {
        value = std::ranges::find(choices, word, &std::pair<std::string, T>::first)->second;
    };
    return flags.add_option_function<std::string>(name, choose, description)
        ->transform(CLI::IsMember(choices, CLI::ignore_case).description(""));
}

/// "112MiB", "1.5 GB" or a number of bytes. CLI11's own sizes have no fractions.
Bytes parse_size(const std::string& flag, const std::string& text) {
    const std::map<std::string, double> units{
        {"", 1},         {"b", 1},    {"k", 0x1p10}, {"kib", 0x1p10}, {"kb", 1e3}, {"m", 0x1p20},
        {"mib", 0x1p20}, {"mb", 1e6}, {"g", 0x1p30}, {"gib", 0x1p30}, {"gb", 1e9},
    };
    double number = 0;
    const auto [rest, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    const auto unit = units.find(CLI::detail::to_lower(CLI::detail::trim_copy(rest)));
    const bool valid =
        error == std::errc{} && unit != units.end() && number >= 0 && number * unit->second < 0x1p64;
    if (!valid)
        throw CLI::ValidationError(flag, "'" + text + "' is not a size such as 4096, 64KiB or 1.5GiB");
    return {static_cast<std::uint64_t>(number * unit->second)};
}

void add_plan_options(CLI::App& flags, PlanOptions& options) {
    add_choice(flags, "--goal", options.goal,
               {{"balanced", Goal::balanced},
                {"fastest", Goal::fastest},
                {"smallest", Goal::smallest},
                {"declared", Goal::declared}},
               "balanced (default), fastest, smallest, or declared to keep the order")
        ->type_name("GOAL");
    const auto set_budget = [&options](const std::string& text) {
        options.budget = parse_size("--budget", text);
    };
    flags
        .add_option_function<std::string>("--budget", set_budget,
                                          "The fewest batches that fit in this memory")
        ->type_name("SIZE");
    flags.add_flag_callback(
        "--no-alias", [&options] { options.alias = false; }, "Give each transient its own memory");
}

void add_plan(CLI::App& app, Action& action) {
    auto [flags, command] =
        add_command<PlanCommand>(app, action, "plan", "Plan a frame file; needs no device",
                                 "  weft plan frame.json --goal smallest\n"
                                 "  weft plan frame.json --budget 128MiB --html plan.html\n"
                                 "  weft plan frame.json --json > plan.json");
    flags.add_option("FRAME", command.frame, "The frame file")->required()->type_name("");
    add_plan_options(flags, command.options);
    flags.add_flag("--verify", command.verify, "Check the plan against Vulkan's rules");
    flags.add_flag("--json", command.json, "Print the plan file in place of the summary");
    flags.add_option("--html", command.html, "Write a page that explains the plan")->type_name("FILE");
    flags.add_option("--dot", command.dot, "Write the dependency graph for Graphviz")->type_name("FILE");
}

Extent parse_extent(const std::string& flag, const std::string& text) {
    constexpr std::uint32_t longest = 16384;
    const std::vector<std::string> sides = CLI::detail::split(CLI::detail::to_lower(text), 'x');
    const auto parse = [](const std::string& side, std::uint32_t& value) {
        const auto [rest, error] = std::from_chars(side.data(), side.data() + side.size(), value);
        return error == std::errc{} && *rest == '\0' && value >= 1 && value <= longest;
    };
    Extent extent;
    if (sides.size() != 2 || !parse(sides[0], extent.width) || !parse(sides[1], extent.height))
        throw CLI::ValidationError(flag, "'" + text + "' is not a size from 1x1 to 16384x16384");
    return extent;
}

void add_draw_options(CLI::App& flags, DrawOptions& command) {
    flags.add_option("MODEL", command.model, "glTF, GLB, OBJ and more; by default, the built-in scene")
        ->type_name("");
    const auto set_size = [&command](const std::string& text) {
        command.size = parse_extent("--size", text);
    };
    flags.add_option_function<std::string>("--size", set_size, "Of the picture (default: 1280x720)")
        ->type_name("WxH");
    flags.add_option("--instances", command.instances, "Scatter this many copies of the model")
        ->check(CLI::Range(1, 1'000'000).description(""))
        ->type_name("N");
    flags.add_option("--device", command.device, "Part of the device's name")->type_name("NAME");
    add_plan_options(flags, command.options);
    flags.add_flag("--single-queue", command.single_queue, "Run every pass on the graphics queue");
    flags.add_flag("--validate", command.validate, "Fail on any message of the validation layer");
    flags.add_option("--pipeline-cache", command.pipeline_cache, "Keep compiled pipelines in this file")
        ->type_name("FILE");
}

void add_render(CLI::App& app, Action& action) {
    auto [flags, command] =
        add_command<RenderCommand>(app, action, "render", "Draw a model with the sample renderer",
                                   "  weft render helmet.gltf -o helmet.png --size 1920x1080\n"
                                   "  weft render fox.glb --instances 100000 --frames 500\n"
                                   "  weft render --capture frame.json --html plan.html");
    add_draw_options(flags, command);
    flags.add_option("-o,--output", command.output, "The PNG file to write (default: weft.png)")
        ->type_name("FILE");
    flags.add_option("--frames", command.frames, "How many to draw; more are smoother (default: 8)")
        ->check(CLI::Range(1, 1'000'000).description(""))
        ->type_name("N");
    flags.add_option("--capture", command.capture, "Write the last frame as a frame file")->type_name("FILE");
    flags.add_option("--html", command.html, "Write a page that explains its plan")->type_name("FILE");
}

void add_device_flags(CLI::App& flags, DeviceFlags& device) {
    flags.add_option("--device", device.name, "Part of the adapter's name")->type_name("NAME");
    flags.add_flag("--validate", device.validate, "Turn the validation layer on, and fail if it objects");
}

void add_bench(CLI::App& app, Action& action) {
    auto [flags, command] = add_command<BenchCommand>(app, action, "bench", "Time a frame file on a device",
                                                      "  weft bench frame.json --json\n"
                                                      "  weft bench frame.json --gpu-time --goal fastest");
    flags.add_option("FRAME", command.frame, "The frame file")->required()->type_name("");
    flags.add_flag("--json", command.json, "Print the figures as one line of JSON");
    flags.add_flag("--gpu-time", command.gpu_time, "Time the GPU on full-size work, aliased and not");
    flags.add_option("--seconds", command.seconds, "How long to sample each figure (default 0.25)")
        ->check(CLI::Range(0.0, 3600.0).description(""))
        ->type_name("S");
    add_plan_options(flags, command.options);
    add_device_flags(flags, command.device);
}

void add_check(CLI::App& app, Action& action) {
    auto [flags, command] =
        add_command<CheckCommand>(app, action, "check", "Compare frames on a device with a serial run",
                                  "  weft check frame.json --validate\n"
                                  "  weft check --random 1000 --seed 7\n"
                                  "  weft check --random 100 --without barriers");
    CLI::Option* files = flags.add_option("FRAME", command.frames, "Frame files")->type_name("");
    CLI::Option* random = flags.add_option("--random", command.random, "Check this many generated frames")
                              ->check(CLI::Range(1U, ~0U).description(""))
                              ->type_name("N")
                              ->excludes(files);
    flags.add_option("--seed", command.seed, "Of the first generated frame (default 1)")
        ->type_name("S")
        ->needs(random);
    add_choice(flags, "--without", command.without,
               {{"barriers", Omission::barriers}, {"waits", Omission::waits}, {"loads", Omission::loads}},
               "Take out barriers, waits or loads, to see the check fail")
        ->type_name("WHAT");
    add_device_flags(flags, command.device);
}

void add_view(CLI::App& app, Action& action) {
    auto [flags, command] =
        add_command<ViewCommand>(app, action, "view", "Show a model in a window, with the frame inspector",
                                 "  weft view helmet.gltf\n"
                                 "  weft view fox.glb --instances 1000 --inspect passes\n"
                                 "  weft view --frames 30 --screenshot window.png");
    add_draw_options(flags, command);
    flags.add_option("--frames", command.frames, "Exit after this many")
        ->check(CLI::Range(1, 1'000'000'000).description(""))
        ->type_name("N");
    flags
        .add_option("--screenshot", command.screenshot,
                    "Save the last frame as a PNG file, interface included")
        ->type_name("FILE");
    flags
        .add_option("--inspect", command.inspector_page,
                    "Open the inspector: passes, memory, barriers, cache or images")
        ->transform(CLI::IsMember(std::vector<std::string>(inspector_pages.begin(), inspector_pages.end()),
                                  CLI::ignore_case)
                        .description(""))
        ->type_name("PAGE");
    flags.add_flag("--wireframe", command.wireframe, "Start with the wireframe on");
    flags.add_flag("--hide-ui", command.hide_ui, "Start with the interface hidden");
}

int exit_status(ErrorCode code) {
    switch (code) {
    case ErrorCode::file_access:
    case ErrorCode::invalid_argument:
    case ErrorCode::zero_size:
    case ErrorCode::out_of_range:
    case ErrorCode::limit_exceeded:
    case ErrorCode::unsupported_format:
    case ErrorCode::incompatible_memory:
    case ErrorCode::unwritten_read:
    case ErrorCode::conflicting_uses:
    case ErrorCode::unsuitable_access:
    case ErrorCode::invalid_file:
    case ErrorCode::newer_version: return bad_input;
    default: return failed;
    }
}

int complain(std::string_view message, int status) {
    std::fprintf(stderr, "weft: %s\n", capture::printable(message).c_str());
    return status;
}

int run_command_line(int argc, char** argv) {
    CLI::App app("Plans, explains and runs Vulkan render graphs.", "weft");
    app.set_version_flag("--version", "weft " WEFT_VERSION);
    app.require_subcommand(0, 1);
    app.get_formatter()->enable_footer_formatting(false);
    app.footer("With no subcommand, it shows the built-in scene in a window or, with no display,\n"
               "draws it into weft.png.\n\n"
               "Examples:\n"
               "  weft view model.glb\n"
               "  weft render model.glb -o picture.png\n"
               "  weft plan frame.json --html plan.html\n"
               "  weft plan --help");
    Action action = [] { return has_display() ? run(ViewCommand{}) : run(RenderCommand{}); };
    add_view(app, action);
    add_render(app, action);
    add_plan(app, action);
    add_check(app, action);
    add_bench(app, action);
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        return app.exit(request);
    } catch (const CLI::ParseError& error) {
        return complain(error.what() + std::string("; see --help"), bad_input);
    }

    if (const Result<> result = action(); !result)
        return complain(result.error().message, exit_status(result.error().code));
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
        return complain("cannot write the output", failed);
    return 0;
}

} // namespace
} // namespace weft::app

int main(int argc, char** argv) {
    try {
        return weft::app::run_command_line(argc, argv);
    } catch (const std::bad_alloc&) {
        return weft::app::complain("out of memory", weft::app::failed);
    } catch (const std::exception& error) {
        return weft::app::complain(error.what(), weft::app::failed);
    }
}
