// The fixture of every test that needs a device. Any message from the validation layer fails the test.
#pragma once

#include "support/results.hpp"

#include <weft/weft.hpp>

#include <functional>

namespace weft::test {

class StrictHost : public Host {
public:
    void validation_message(std::string_view text) override;
    void adjust(Features& features) override;

    std::function<void(Features&)> adjust_features;
};

class GpuTest : public testing::Test {
protected:
    GpuTest();

    /// Made from `options` at first use. Where the device has one queue, as lavapipe does, that queue stands
    /// in for the other two, so that their submissions and waits are still made.
    Gpu& gpu();
    /// Another device, made from `options` as they are now.
    Gpu make_gpu();

    /// Submits the frame and waits for it.
    void run(Frame frame);
    template <class T>
    std::vector<T> run(Frame frame, const Readback<T>& readback) {
        run(std::move(frame));
        return must(readback.get());
    }
    /// Adds a readback to the frame, runs it, and returns the contents.
    template <class T>
    std::vector<T> result_of(Frame& frame, BufferRef<T> buffer) {
        const Readback<T> readback = frame.read_back(buffer);
        return run(std::move(frame), readback);
    }
    template <class T>
    std::vector<T> result_of(Frame& frame, ImageRef image) {
        const Readback<T> readback = frame.read_back<T>(image);
        return run(std::move(frame), readback);
    }

    StrictHost host;
    GpuOptions options;

private:
    std::vector<Gpu> lenders_; // Their devices have been adopted.
    std::optional<Gpu> gpu_;
};

} // namespace weft::test
