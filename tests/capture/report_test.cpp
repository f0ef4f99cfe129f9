#include <weft/random_frame.hpp>
#include <weft/report.hpp>

#include <gmock/gmock.h>

namespace weft::capture {
namespace {

using namespace plan;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::string_view chain = R"({"resources":[
  {"name":"a","kind":"buffer","size":256},{"name":"b","kind":"buffer","size":256},
  {"name":"c","kind":"image","format":"R8_UNORM","extent":[4,4],"memory":{"size":256,"alignment":256}},
  {"name":"x","kind":"buffer","size":256},{"name":"y","kind":"buffer","size":256}],
"passes":[
  {"name":"early","kind":"compute","uses":[{"resource":"a","access":"storage_write"}]},
  {"name":"p","kind":"compute","uses":[{"resource":"a","access":"storage_write"}]},
  {"name":"q","kind":"compute","uses":[{"resource":"a","access":"storage_read"},{"resource":"b","access":"storage_write"}]},
  {"name":"r","kind":"compute","keep":true,"uses":[{"resource":"b","access":"storage_read"},{"resource":"c","access":"storage_write"}]},
  {"name":"feed","kind":"compute","uses":[{"resource":"x","access":"storage_write"}]},
  {"name":"debug","kind":"compute","uses":[{"resource":"x","access":"storage_read"},{"resource":"y","access":"storage_write"}]},
  {"name":"idle","kind":"compute"}]})";

class Reports : public testing::Test {
protected:
    std::vector<std::string> sentences(const auto& list) const {
        std::vector<std::string> all;
        all.reserve(list.size());
        for (const auto& element : list) all.push_back(describe(element, unique_names(frame)));
        return all;
    }

    FrameDescription frame = parse_frame(chain).value();
    Plan plan = make_plan(frame).value();
};

TEST_F(Reports, EachBarrierHasItsReasons) {
    const Explanation explanation = explain(frame, plan);
    EXPECT_THAT(sentences(explanation.reasons.front()),
                ElementsAre("earlier frames used the same heaps and imports"));
    EXPECT_THAT(sentences(explanation.reasons.back()),
                ElementsAre("'r' reads 'b', which 'q' wrote",
                            "'c' takes over memory from 'a', last used by 'q'",
                            "'c' starts its life in an undefined layout"));
}

TEST_F(Reports, EachCulledPassHasItsReason) {
    EXPECT_THAT(sentences(explain(frame, plan).cullings),
                ElementsAre("'p' overwrites 'a' before anything reads it",
                            "'debug' needs 'x' next, but is culled too",
                            "no live pass reads what it writes to 'y'",
                            "it writes nothing and is not marked to be kept"));
}

TEST_F(Reports, TheSummaryAndTheGraphShowThePlan) {
    EXPECT_THAT(summary(frame, plan), HasSubstr("3 live, 4 culled"));
    EXPECT_THAT(summary(frame, plan), HasSubstr("512 B in 1 heap; 768 B without aliasing"));
    EXPECT_THAT(dot_graph(frame, plan), HasSubstr(R"(p1 -> p2 [label="a"];)"));
    EXPECT_THAT(dot_graph(frame, plan), HasSubstr(R"(p0 [label="early\nculled")"));
}

TEST_F(Reports, ThePlanFileCountsBatchesWithinEachQueue) {
    frame.passes[PassId{2}].queue = Queue::compute;
    const std::string text = plan_json(frame, make_plan(frame).value());
    EXPECT_THAT(text, HasSubstr(R"({"id":1,"passes":["q"],"waits":[{"queue":"graphics","batch":0}]})"));
    EXPECT_THAT(text, HasSubstr(R"({"id":2,"passes":["r"],"waits":[{"queue":"compute","batch":0}]})"));
    EXPECT_THAT(text, HasSubstr(R"("culled":["early","feed","debug","idle"])"));
}

TEST_F(Reports, NamesStayText) {
    frame.name = "</script><!--\"\\N&lt;\x1b\xC2\x9B\xFF";
    EXPECT_THAT(summary(frame, plan), HasSubstr("</script><!--\"\\N&lt;\\x1b\\x9b\uFFFD\n"));
    EXPECT_THAT(dot_graph(frame, plan), HasSubstr(R"(label="</script><!--\"\\N&amp;lt;\\x1b)"));
    EXPECT_THAT(html_report(frame, plan), HasSubstr(R"("\u003c/script>\u003c!--\")"));
}

TEST(RandomFrames, SurviveTheirFileAndAreExplainedInFull) {
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        const FrameDescription frame = random_frame(seed, every_random_feature);
        ASSERT_EQ(parse_frame(frame_json(frame)).value(), frame) << seed;
        const Plan plan = make_plan(frame).value();
        const Explanation explanation = explain(frame, plan);
        for (const BatchId id : plan.batches.ids())
            EXPECT_TRUE(plan.batches[id].barrier.empty() || !explanation.reasons[id].empty()) << seed;
        for (const PassId id : frame.passes.ids())
            EXPECT_NE(plan.graph.live[id], std::ranges::contains(explanation.cullings, id, &Culling::pass));
    }
}

TEST(RandomFrames, AreTheSameOnEveryPlatform) {
    std::uint32_t digest = 0;
    for (std::uint64_t seed = 0; seed < 50; ++seed)
        for (const char c : frame_json(random_frame(seed, every_random_feature)))
            digest = digest * 31 + static_cast<unsigned char>(c);
    EXPECT_EQ(digest, 244443555U);
}

TEST(RandomFrames, UseEveryAccess) {
    std::vector<Access> accesses;
    for (std::uint64_t seed = 0; seed < 50; ++seed)
        for (const Use& use : random_frame(seed, every_random_feature).uses) accesses.push_back(use.access);
    for (int access = 0; access <= static_cast<int>(Access::any); ++access)
        EXPECT_THAT(accesses, Contains(static_cast<Access>(access)));
}

} // namespace
} // namespace weft::capture
