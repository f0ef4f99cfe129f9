// Ceilings on memory and batches for the frames in tests/frames, so that tuning cannot lose ground unseen.
#include "checked.hpp"

#include <weft/capture.hpp>

namespace weft::plan {
namespace {

struct Ceiling {
    const char* frame;
    Goal goal;
    double mebibytes;
    std::size_t batches = SIZE_MAX;
};

constexpr std::array ceilings{
    Ceiling{"deferred-1080p", Goal::balanced, 112, 46},
    Ceiling{"deferred-1080p", Goal::fastest, 145, 36},
    Ceiling{"deferred-1080p", Goal::smallest, 110},
    Ceiling{"deferred-4k", Goal::balanced, 392, 46},
    Ceiling{"deferred-4k", Goal::fastest, 430, 36},
    Ceiling{"deferred-4k", Goal::smallest, 392},
    Ceiling{"deferred-async", Goal::balanced, 150, 56},
    Ceiling{"four-views", Goal::balanced, 140, 181},
    Ceiling{"four-views", Goal::fastest, 580, 36},
    Ceiling{"four-views", Goal::smallest, 112},
    Ceiling{"four-views-by-stage", Goal::balanced, 170, 157},
    Ceiling{"four-views-by-stage", Goal::fastest, 580, 36},
    Ceiling{"four-views-by-stage", Goal::smallest, 112},
    Ceiling{"random-100", Goal::balanced, 7.8, 46},
    Ceiling{"random-100", Goal::fastest, 9.0, 33},
    Ceiling{"random-100", Goal::smallest, 6.9},
    Ceiling{"random-1000", Goal::balanced, 16.0, 463},
    Ceiling{"random-1000", Goal::fastest, 18.0, 346},
    Ceiling{"random-1000", Goal::smallest, 14.2},
    Ceiling{"random-async-300", Goal::balanced, 20, 201},
};

TEST(FrameFiles, StayUnderTheirCeilings) {
    for (const Ceiling& ceiling : ceilings) {
        SCOPED_TRACE(testing::Message() << ceiling.frame << ", goal " << static_cast<int>(ceiling.goal));
        const FrameDescription frame =
            capture::load_frame(std::string(WEFT_FRAMES "/") + ceiling.frame + ".json").value();
        const Plan plan = checked_plan(frame, {.goal = ceiling.goal});
        EXPECT_LE(static_cast<double>(plan.bytes.count), ceiling.mebibytes * 1024 * 1024);
        EXPECT_LE(plan.batches.size(), ceiling.batches);
    }
}

} // namespace
} // namespace weft::plan
