#include "first_shaders.hpp"
#include "reload/shaders/root.h"
#include "reload/source_files.hpp"
#include "second_shaders.hpp"
#include "support/gpu_test.hpp"

#include <weft/file.hpp>
#include <weft/reload.hpp>

#include <fstream>
#include <random>
#include <thread>

namespace weft::test {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

std::string source_of(const std::string& answer, const std::string& includes = "") {
    return "#version 460\n#include <root.h>\n" + includes +
           "WEFT_ROOT(AnswerRoot)\nvoid main() { root.answer.at[0] = " + answer + "; }\n";
}

class Reload : public GpuTest {
protected:
    Reload() { fs::create_directory(folder); }
    ~Reload() override {
        reloader.reset();
        std::error_code ignored;
        fs::remove_all(folder, ignored);
    }

    /// Watches the first set's shader as if its source were in the test's folder.
    void watch() {
        pipeline = must(gpu().compute<AnswerRoot>(first::answer_comp));
        ShaderSources set = first::sources;
        set.files = {&file, 1};
        reloader = std::make_unique<ShaderReloader>(List<ShaderSources>{set}, 2ms);
    }

    void save(const std::string& name, const std::string& text) const {
        must(write_file(folder / name, text));
    }

    std::uint32_t answer_of(const Compute<AnswerRoot>& compute) {
        Frame frame = gpu().begin_frame();
        const auto answer = frame.buffer<std::uint32_t>("answer");
        frame.dispatch(compute, groups(1), {answer});
        return result_of(frame, answer)[0];
    }

    static bool soon(const std::function<bool()>& condition) {
        for (const auto end = std::chrono::steady_clock::now() + 60s; !condition();) {
            if (std::chrono::steady_clock::now() > end) return false;
            std::this_thread::sleep_for(2ms);
        }
        return true;
    }
    std::uint32_t next_answer() {
        EXPECT_TRUE(soon([&] { return must(reloader->poll(gpu())) > 0; })) << reloader->errors();
        EXPECT_EQ(reloader->errors(), "");
        return answer_of(pipeline);
    }
    bool soon_shows(std::string_view words) {
        return soon([&] { return must(reloader->poll(gpu())) == 0 && reloader->errors().contains(words); });
    }

    const fs::path folder =
        fs::temp_directory_path() / ("weft reload " + std::to_string(std::random_device()()));
    const std::string path = (folder / "answer.comp").string();
    const ShaderSources::File file{&first::answer_comp, path};
    Compute<AnswerRoot> pipeline;
    std::unique_ptr<ShaderReloader> reloader;
};

TEST_F(Reload, FollowsASourceAndItsIncludes) {
    save("answer.comp", source_of("ANSWER + 10"));
    watch();
    EXPECT_EQ(next_answer(), 11);

    save("answer.comp", source_of("value", "#include \"value.glsl\"\n"));
    EXPECT_TRUE(soon_shows("value.glsl"));
    save("value.glsl", "const uint value = 20;\n");
    EXPECT_EQ(next_answer(), 20);
    save("value.glsl", "\xEF\xBB\xBF#define value \\\r\n 30\r\n");
    EXPECT_EQ(next_answer(), 30);
    EXPECT_EQ(answer_of(must(gpu().compute<AnswerRoot>(reloader->latest(first::answer_comp)))), 30);

    fs::remove(path);
    save("answer.comp", "\xEF\xBB\xBF" + source_of("40"));
    EXPECT_EQ(next_answer(), 40);
}

TEST_F(Reload, AnErrorKeepsTheOldPipelineUntilItIsMended) {
    save("answer.comp", source_of("misspelt"));
    watch();
    EXPECT_TRUE(soon_shows("answer.comp:4: error: 'misspelt'"));
    EXPECT_EQ(answer_of(pipeline), 1);

    save("answer.comp", "#version 460\n#include <weft/weft.glsl>\n"
                        "struct Other { float x; WEFT_OVERWRITE(uint) answer; };\nWEFT_ROOT(Other)\n"
                        "void main() { root.answer.at[0] = 5; }\n");
    EXPECT_TRUE(soon_shows("root"));
    save("loop.glsl", "#include \"loop.glsl\"\n");
    save("answer.comp", source_of("6", "#include \"loop.glsl\"\n"));
    EXPECT_TRUE(soon_shows("nested too deeply"));
    EXPECT_EQ(answer_of(pipeline), 1);

    // The source as it was built gives the built code, so no pipeline is replaced.
    save("answer.comp", must(read_file(first::sources.files[0].path, 1_MiB)));
    EXPECT_TRUE(soon([&] { return must(reloader->poll(gpu())) > 0 || reloader->errors().empty(); }));
    EXPECT_TRUE(std::ranges::equal(reloader->latest(first::answer_comp).code, first::answer_comp.code));
}

TEST_F(Reload, AnAbsentSourceIsNoErrorAndAnOpenFrameLosesNothing) {
    watch();
    std::this_thread::sleep_for(50ms);
    EXPECT_EQ(must(reloader->poll(gpu())), 0);
    EXPECT_EQ(reloader->errors(), "");

    save("answer.comp", source_of("7"));
    {
        const Frame open = gpu().begin_frame();
        EXPECT_TRUE(soon([&] { return fails(reloader->poll(gpu()), ErrorCode::frame_open); }));
    }
    EXPECT_EQ(next_answer(), 7);
}

TEST_F(Reload, ShadersOfOneNameInTwoSetsStayApart) {
    const auto other = must(gpu().compute<AnswerRoot>(second::answer_comp));
    save("answer.comp", source_of("8"));
    watch();
    EXPECT_EQ(next_answer(), 8);
    EXPECT_EQ(answer_of(other), 2);
    EXPECT_TRUE(fails(gpu().replace_shader({"answer.comp", first::answer_comp.code}),
                      ErrorCode::invalid_argument, {"weft::test::first", "weft::test::second"}));
}

TEST_F(Reload, TheStepsOfASaveAreNotMistakenForTheSource) {
    reload::SourceFiles files;
    save("answer.comp", "old");
    EXPECT_EQ(files.text(path), "old");
    const auto is_quiet_for = [&](int scans) {
        while (scans-- > 0)
            if (!files.scan().empty()) return false;
        return true;
    };

    fs::remove(path);
    EXPECT_TRUE(is_quiet_for(10));
    std::ofstream writer(path);
    EXPECT_TRUE(is_quiet_for(10));
    writer << "n" << std::flush;
    EXPECT_TRUE(is_quiet_for(1));
    writer << "ew" << std::flush;
    EXPECT_TRUE(is_quiet_for(1));
    EXPECT_EQ(files.scan(), reload::Paths{path});
    EXPECT_EQ(files.text(path), "new");

    save("answer.comp", "new");
    EXPECT_TRUE(is_quiet_for(30));
}

} // namespace
} // namespace weft::test
