#include <weft/capture.hpp>
#include <weft/file.hpp>

#include <gmock/gmock.h>

namespace weft::capture {
namespace {

using namespace plan;
using testing::ElementsAre;
using testing::HasSubstr;

std::string file(const std::string& resources, const std::string& passes = "") {
    return R"({"version":1,"resources":[)" + resources + R"(],"passes":[)" + passes + "]}";
}

std::string image(const std::string& fields) {
    return file(R"({"name":"a","kind":"image","format":"R8_UNORM",)" + fields + "}");
}

std::string use(const std::string& fields) {
    return file(R"({"name":"a","kind":"buffer","size":64})",
                R"({"name":"p","kind":"compute","uses":[{)" + fields + "}]}");
}

std::string repeated(const std::string& text, std::size_t times) {
    std::string all;
    while (times-- > 0) all += text;
    return all;
}

void expect_refusal(const std::string& text, const std::string& message,
                    ErrorCode code = ErrorCode::invalid_file) {
    const Result<FrameDescription> frame = parse_frame(text);
    ASSERT_FALSE(frame) << message;
    EXPECT_THAT(frame.error().message, HasSubstr(message));
    EXPECT_EQ(frame.error().code, code) << message;
    EXPECT_FALSE(frame.error().message.contains('\n'));
}

TEST(FrameFile, AStoredVersion1FileKeepsItsMeaning) {
    const FrameDescription frame = load_frame(WEFT_FRAMES "/version-1.json").value();
    EXPECT_EQ(frame.limits, (DeviceLimits{1_KiB, 1_GiB}));
    EXPECT_EQ(frame.resources[ResourceId{1}].memory, (MemoryNeeds{1_KiB, {256}, 3}));
    EXPECT_TRUE(frame.resources[ResourceId{2}].memory.dedicated);
    EXPECT_EQ(frame.uses_of(PassId{2})[1], (Use{.resource = ResourceId{1},
                                                .effect = Effect::write,
                                                .stages = VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT,
                                                .bytes = {{16}, {1008}}}));
    EXPECT_EQ(frame.uses_of(PassId{3})[2],
              (Use{ResourceId{5}, Access::resolve, Effect::overwrite, 0, {0, 1}, {1, 1}}));
    EXPECT_EQ(frame.uses_of(PassId{6})[1].stages,
              VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT | VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT);
    EXPECT_TRUE(frame.passes[PassId{5}].waits);
    EXPECT_EQ(frame_json(frame), read_file(WEFT_FRAMES "/version-1.json", 1_MiB).value());
}

TEST(FrameFile, EveryRouteEffectAndStageSurvivesWriting) {
    FrameDescription frame{.resources = {{.name = "a", .imported = true, .size = {64}}}};
    for (int route = 0; route <= static_cast<int>(Access::any); ++route)
        for (const Effect effect : {Effect::read, Effect::write, Effect::overwrite, Effect::update})
            frame.uses.add({.access = static_cast<Access>(route),
                            .effect = effect,
                            .stages = static_cast<Access>(route) == Access::any
                                          ? 1ULL << 60
                                          : VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                            .bytes = {{frame.uses.size()}, {8}}});
    frame.passes.add({.name = "p", .use_count = static_cast<std::uint32_t>(frame.uses.size())});
    EXPECT_EQ(parse_frame(frame_json(frame)).value(), frame);
}

TEST(FrameFile, SpellingOrderAndUnknownFieldsDoNotMatter) {
    const std::string tidy =
        file(R"({"name":"é","kind":"image","format":"R8_UNORM","extent":[8,4,1]})",
             R"({"name":"p","kind":"raster","uses":[{"resource":"é","access":"sampled"}]})");
    const std::string untidy =
        "\xEF\xBB\xBF{\r\n"
        R"("passes":[{"uses":[{"access":"SAMPLED","resource":"\u00e9","x":[{"access":1}]}],"queue":null,)"
        R"("kind":"Raster","name":"p"}], /* why */ "extra":{"passes":[[1]]},)"
        R"("resources":[{"extent":[8.0,4],"format":"vk_format_r8_unorm","kind":"Image","name":"é"}],)"
        "\r\n\"version\":1}\r\n";
    EXPECT_EQ(parse_frame(untidy).value(), parse_frame(tidy).value());
}

TEST(FrameFile, MemoryThatIsLeftOutIsEstimated) {
    const auto memory = [](const std::string& fields) {
        return parse_frame(image(fields)).value().resources.front().memory;
    };
    EXPECT_EQ(memory(R"("extent":[1024,1024],"mips":2,"layers":2)"), (MemoryNeeds{2560_KiB, 64_KiB}));
    EXPECT_EQ(memory(R"("extent":[4,4],"memory":{"type_bits":2})"), (MemoryNeeds{64_KiB, 64_KiB, 2}));
}

TEST(FrameFile, MistakesAreNamedWithTheirPlace) {
    expect_refusal("", "not valid JSON");
    expect_refusal("{\n\"passes\":[}", "line 2, column 11");
    expect_refusal("[]", "one JSON object");
    expect_refusal("{}", R"("passes" is missing)");
    expect_refusal(R"({"passes":{}})", R"("passes" must be a list of objects)");
    expect_refusal(R"({"passes":[],"passes":[]})", R"("passes" appears twice)");
    expect_refusal(R"({"passes":[7],"version":2})", "is 2", ErrorCode::newer_version);
    expect_refusal(R"({"passes":[],"version":2})", "is 2", ErrorCode::newer_version);
    expect_refusal(R"({"version":"1"})", R"("version" must be the number 1)");
    expect_refusal(image(R"("extent":[4,0])"), R"(resources[0] "a": "extent" must be at least 1)");
    expect_refusal(image(R"("extent":[4,4],"mips":4)"), "from 1 to 3, not 4");
    expect_refusal(image(R"("extent":[4,4],"samples":3)"), "a power of two, not 3");
    expect_refusal(image(R"("extent":[4294967296,4])"), "below 2^32");
    expect_refusal(image(R"("extent":[4,4],"memory":{"size":-1})"), R"("a", memory: "size" must be)");
    expect_refusal(file(R"({"name":"a","kind":"buffer","size":18446744073709551616})"), "not 1844");
    expect_refusal(file(R"({"name":"a","kind":"image","format":"RGB","extent":[1]})"), R"(not "RGB")");
    expect_refusal(use(R"("resource":"b\n","access":"sampled")"),
                   R"(passes[0] "p", uses[0]: no resource is named "b\n")");
    expect_refusal(use(R"("resource":"a","access":"peek")"), R"(copy_dst, not "peek")");
    expect_refusal(use(R"("resource":"a","access":"indirect","mips":[1,1])"), "left out for a buffer");
    expect_refusal(use(R"("resource":"a","access":"storage_read","stages":["mesh","transfer"])"),
                   R"(the stages ["transfer"] cannot)");
    expect_refusal(
        R"({"passes":[{"name":"p","kind":"raster","uses":[{"resource":"a","access":"sampled"}]}]})",
        "no resource is named");
    const std::string buffer = R"({"name":"a","kind":"buffer","size":4})";
    expect_refusal(file(buffer + "," + buffer), R"(resources[1] "a": an earlier resource)");
    const std::string pass = R"({"name":"p","kind":"compute"})";
    expect_refusal(file("", pass + "," + pass), R"(passes[1] "p": an earlier pass)");
}

TEST(FrameFile, LimitsAreEnforced) {
    constexpr ErrorCode limit = ErrorCode::limit_exceeded;
    const auto nested = [](std::size_t depth) {
        return R"({"passes":[],"x":)" + repeated("[", depth - 1) + repeated("]", depth - 1) + "}";
    };
    EXPECT_TRUE(parse_frame(nested(limits::nesting)));
    expect_refusal(nested(limits::nesting + 1), "nesting", limit);
    expect_refusal(image(R"("extent":[4294967295,4294967295,4294967295])"), "larger than", limit);
    expect_refusal(file(R"({"name":")" + repeated("n", limits::name_bytes + 1) + "\"}"), "longer", limit);
}

TEST(FrameFile, NamesAreMadeUniqueAndValid) {
    FrameDescription frame;
    for (const char* name : {"blur", "blur", "blur #2", "", "", "a\xFF", "a\xFE", "\"\n"})
        frame.passes.add({.name = name});
    EXPECT_THAT(unique_names(frame).passes, ElementsAre("blur", "blur #3", "blur #2", "pass", "pass #2",
                                                        "a\uFFFD", "a\uFFFD #2", "\"\n"));
    frame.passes.resize(10, {.name = repeated("€", limits::name_bytes)});
    EXPECT_EQ(unique_names(parse_frame(frame_json(frame)).value()).passes, unique_names(frame).passes);
}

} // namespace
} // namespace weft::capture
