// Times Weft's paths at a small and a large size, beside the plain Vulkan that does the same.
#include "wide.hpp"

#include <algorithm>
#include <cstdio>

namespace weft::wide {

Gpu Session::fresh_gpu(const GpuOptions& options) const {
    ExternalDevice device = owner_.vulkan();
    device.allocator = VK_NULL_HANDLE;
    return need(Gpu::adopt(device, options));
}

double Session::median(FunctionRef<double()> sample, int warm_ups) const {
    for (; warm_ups > 0; --warm_ups) sample();
    std::vector<double> samples;
    for (double spent = 0; samples.size() < 3 || spent < (quick_ ? 2e4 : 2.5e5);)
        spent += timed([&] { samples.push_back(sample()); });
    std::ranges::sort(samples);
    return samples[samples.size() / 2];
}

double Session::frame_time(Gpu& gpu, FunctionRef<void(Frame&)> declare) const {
    return median([&] {
        Fence done;
        const double time = timed([&] {
            Frame frame = gpu.begin_frame();
            declare(frame);
            done = need(gpu.submit(std::move(frame)));
        });
        need(done.wait());
        return time;
    });
}

void print(const Row& row) {
    std::printf("%-38s %11.1f %11.1f %-9s %7.2f %-11s", row.name.c_str(), row.weft_us, row.beside_us,
                row.beside, row.figure, row.meaning);
    if (const auto [side, bound] = row.target; side != Target::Side::none) {
        const bool most = side == Target::Side::at_most;
        const bool met = most ? row.figure <= bound : row.figure >= bound;
        std::printf(" %s %4.2f %s", most ? "<=" : ">=", bound, met ? "met" : "MISSED");
    }
    std::puts("");
    std::fflush(stdout);
}

namespace {

struct Section {
    std::string_view name;
    void (*measure)(const Session&);
};
constexpr std::array<Section, 7> sections{{{"draws", measure_draws},
                                           {"threads", measure_threads},
                                           {"changes", measure_changes},
                                           {"resizing", measure_resizing},
                                           {"transfers", measure_transfers},
                                           {"residents", measure_residents},
                                           {"choices", measure_choices}}};

int run(std::vector<std::string_view> words) {
    const bool quick = std::erase(words, "--quick") > 0;
    const bool validate = std::erase(words, "--validate") > 0;
    for (const std::string_view word : words)
        if (!std::ranges::contains(sections, word, &Section::name)) {
            std::fputs("usage: wide_bench [--quick] [--validate] "
                       "[draws|threads|changes|resizing|transfers|residents|choices]...\n",
                       stderr);
            return 2;
        }

    const Gpu owner = need(Gpu::create({.device = {.validation = validate}}));
    std::printf("%-38.38s %11s %11s %-9s %7s %-11s %s\n", owner.properties().deviceName, "Weft us",
                "beside us", "", "figure", "", "target");
    for (const auto [name, measure] : sections)
        if (words.empty() || std::ranges::contains(words, name)) measure(Session(owner, quick));
    return 0;
}

} // namespace
} // namespace weft::wide

int main(int argc, char** argv) {
    try {
        return weft::wide::run({argv + 1, argv + argc});
    } catch (const std::exception& error) {
        std::fprintf(stderr, "wide_bench: %s\n", error.what());
        return 1;
    }
}
