#include "checked.hpp"

namespace weft::plan {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::UnorderedElementsAre;
using Edge = std::tuple<PassId, PassId, Hazard>;

class Analyse : public testing::Test, protected FrameBuilder {
protected:
    [[nodiscard]] Graph graph() const { return analyse(frame).value(); }

    [[nodiscard]] std::vector<Edge> edges() const {
        std::vector<Edge> result;
        for (const Dependency& edge : graph().dependencies)
            result.emplace_back(edge.earlier, edge.later, edge.hazard);
        return result;
    }

    /// Of the frame with one more pass, named "pass".
    [[nodiscard]] Result<Graph> with(const Use& use, PassKind kind = PassKind::compute,
                                     Queue queue = Queue::graphics) const {
        FrameBuilder copy{frame};
        copy.add({.name = "pass", .kind = kind, .queue = queue}, {use});
        return analyse(copy.frame);
    }
};

TEST_F(Analyse, KeepsWhatReachesAnImportOrHasSideEffects) {
    const ResourceId used = buffer("used");
    const ResourceId unused = buffer("unused");
    compute("feeds", {overwrite(used)});
    compute("feeds a dead pass", {overwrite(unused)});
    compute("dead", {read(unused), read(used)});
    compute("exports", {read(used), write(imported(buffer("out")))});
    kept("kept", {});
    add({.signals = true}, {});
    add({.waits = true}, {});
    EXPECT_THAT(graph().live, ElementsAre(true, false, false, true, true, true, false));
}

TEST_F(Analyse, OnlyAnOverwriteKillsEarlierWriters) {
    const ResourceId data = buffer("data");
    compute("overwritten", {overwrite(data)});
    compute("base", {overwrite(data)});
    compute("half", {with_bytes(overwrite(data), 0, 512)});
    compute("scatter", {write(data)});
    kept("reads, then overwrites", {overwrite(data), read(data)});
    EXPECT_THAT(graph().live, ElementsAre(false, true, true, true, true));
}

TEST_F(Analyse, SaysWhichContentsMatter) {
    const ResourceId target = image("target");
    raster("first", {attach(target, Effect::write)});
    raster("second", {attach(target, Effect::write)});
    kept("last", {read(target), overwrite(imported(buffer("out")))});
    EXPECT_THAT(graph().contents, ElementsAre(Contents{false, true}, Contents{true, true},
                                              Contents{true, false}, Contents{true, true}));
}

TEST_F(Analyse, ReadsFallBetweenTheWritesOfTheirSubresources) {
    const ResourceId chain = image("chain", 64_KiB, Format::rgba8, 4, 6);
    const PassId fill = kept("fill", {overwrite(chain)});
    const PassId whole = kept("whole", {read(chain)});
    const PassId other = kept("other layer", {with_subresources(read(chain), {0, 4}, {3, 1})});
    const PassId again = kept("again", {with_subresources(overwrite(chain), {1, 2}, {2, 1})});
    EXPECT_THAT(edges(), UnorderedElementsAre(Edge{fill, whole, Hazard::read_after_write},
                                              Edge{fill, other, Hazard::read_after_write},
                                              Edge{fill, again, Hazard::write_after_write},
                                              Edge{whole, again, Hazard::write_after_read}));
}

TEST_F(Analyse, CopiesConflictOnlyWhereTheyOverlap) {
    const Use copy = use(imported(buffer("out")), Effect::overwrite, Access::transfer);
    compute("low", {with_bytes(copy, 0, 100)});
    const PassId high = compute("high", {with_bytes(copy, 100, 100)});
    EXPECT_THAT(edges(), IsEmpty());
    const PassId overlap = compute("overlap", {with_bytes(copy, 199, 2)});
    EXPECT_THAT(edges(), ElementsAre(Edge{high, overlap, Hazard::write_after_write}));
}

TEST_F(Analyse, ACulledReaderHoldsNobodyUp) {
    const ResourceId data = imported(buffer("data"));
    compute("dead", {read(data)});
    compute("writer", {overwrite(data)});
    EXPECT_THAT(edges(), IsEmpty());
}

TEST_F(Analyse, FencesKeepTheirOrderUnlessBothOnlyWait) {
    const PassId first = add({.keep = true, .waits = true}, {});
    const PassId second = add({.keep = true, .waits = true}, {});
    const PassId signal = add({.signals = true}, {});
    const PassId last = add({.keep = true, .waits = true}, {});
    EXPECT_THAT(edges(), ElementsAre(Edge{first, signal, Hazard::fence}, Edge{second, signal, Hazard::fence},
                                     Edge{signal, last, Hazard::fence}));
}

TEST_F(Analyse, FindsOneDependencyForEachLayerOfALargeArray) {
    constexpr std::uint32_t layers = 2048;
    const ResourceId array = image("array", 64_KiB, Format::rgba8, 12, layers);
    for (std::uint32_t layer = 0; layer < layers; ++layer)
        compute("layer", {with_subresources(overwrite(array), {0, 12}, {layer, 1})});
    kept("all", {read(array)});
    EXPECT_EQ(graph().dependencies.size(), layers);
}

TEST_F(Analyse, RefusesReadsOfNothing) {
    const ResourceId data = buffer("data");
    const ResourceId mips = image("mips", 64_KiB, Format::rgba8, 2);
    EXPECT_THAT(with(update(data)), is_refused(ErrorCode::unwritten_read, "'pass'.*'data'"));

    compute("part", {with_bytes(overwrite(data), 0, 4), with_subresources(overwrite(mips), {0, 1}, {0, 1})});
    EXPECT_TRUE(with(read(data)));
    EXPECT_THAT(with(with_bytes(read(data), 4, 4)), is_refused(ErrorCode::unwritten_read, "'pass'.*'data'"));
    EXPECT_THAT(with(read(mips)), is_refused(ErrorCode::unwritten_read, "'pass'.*'mips'"));

    const ResourceId own = buffer("own");
    compute("self", {overwrite(own), read(own)});
    EXPECT_THAT(analyse(frame), is_refused(ErrorCode::unwritten_read, "'self'.*'own'"));
}

TEST_F(Analyse, RefusesBadRanges) {
    const Use bytes = overwrite(buffer("target"));
    const Use texels = overwrite(image("target", 64_KiB, Format::rgba8, 3, 2));
    for (const Use& bad :
         {with_bytes(bytes, 0, 0), with_bytes(bytes, 1, 1024), with_bytes(bytes, 8, ~0ULL),
          with_subresources(texels, {3, 1}, {0, 1}), with_subresources(texels, {0, 1}, {1, remaining}),
          with_subresources(texels, {0, 0}, {0, 1}), overwrite(image("target", 64_KiB, Format::rgba8, 33))})
        EXPECT_THAT(with(bad), is_refused(ErrorCode::out_of_range, "'pass'.*'target'"));
    EXPECT_THAT(with({.resource = ResourceId{9}}), is_refused(ErrorCode::out_of_range, "'pass'"));
    frame.passes.add({.name = "beyond", .use_count = 1});
    EXPECT_THAT(analyse(frame), is_refused(ErrorCode::out_of_range, "'beyond'"));
}

TEST_F(Analyse, RefusesAccessesThatDoNotSuit) {
    const ResourceId data = imported(buffer("target"));
    const ResourceId color = imported(image("target"));
    const ResourceId depth = imported(image("target", 64_KiB, Format::d32f));
    const auto refused = is_refused(ErrorCode::unsuitable_access, "'pass'.*'target'");
    Use stageless = read(data);
    stageless.stages = 0;
    for (const Use& bad :
         {sample(data), use(color, Effect::read, Access::indirect), use(color, Effect::write, Access::depth),
          use(depth, Effect::write, Access::color), use(color, Effect::write, Access::sampled),
          attach(color, Effect::read), stageless})
        EXPECT_THAT(with(bad, PassKind::raster), refused);
    EXPECT_THAT(with(attach(color, Effect::write)), refused);
    EXPECT_THAT(with(sample(color), PassKind::compute, Queue::compute), refused);
    EXPECT_THAT(with(read(data), PassKind::transfer, Queue::transfer), refused);
    EXPECT_THAT(with(read(data), PassKind::raster, Queue::compute),
                is_refused(ErrorCode::unsuitable_access, "'pass'"));
    EXPECT_TRUE(with(use(data, Effect::read, Access::indirect), PassKind::compute, Queue::compute));
}

} // namespace
} // namespace weft::plan
