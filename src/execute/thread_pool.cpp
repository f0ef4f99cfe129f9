#include <weft/jobs.hpp>

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

namespace weft {
namespace {

class ThreadPool final : public Jobs {
public:
    explicit ThreadPool(std::uint32_t width) {
        for (std::uint32_t index = 1; index < width; ++index) threads_.emplace_back([this] { serve(); });
    }

    ~ThreadPool() override {
        {
            const std::scoped_lock lock(mutex_);
            stopping_ = true;
        }
        work_.notify_all();
        for (std::thread& thread : threads_) thread.join();
    }

    [[nodiscard]] std::uint32_t width() const override {
        return static_cast<std::uint32_t>(threads_.size()) + 1;
    }

    void run(std::uint32_t count, FunctionRef<void(std::uint32_t)> job) override {
        std::unique_lock lock(mutex_);
        job_ = &job;
        unstarted_ = unfinished_ = count;
        work_.notify_all();
        work(lock);
        done_.wait(lock, [this] { return unfinished_ == 0; });
    }

private:
    void serve() {
        std::unique_lock lock(mutex_);
        while (!stopping_) {
            work(lock);
            work_.wait(lock, [this] { return stopping_ || unstarted_ > 0; });
        }
    }

    void work(std::unique_lock<std::mutex>& lock) {
        while (unstarted_ > 0) {
            const std::uint32_t index = --unstarted_;
            lock.unlock();
            (*job_)(index);
            lock.lock();
            if (--unfinished_ == 0) done_.notify_one();
        }
    }

    std::mutex mutex_;
    std::condition_variable work_;
    std::condition_variable done_;
    const FunctionRef<void(std::uint32_t)>* job_ = nullptr;
    std::uint32_t unstarted_ = 0;
    std::uint32_t unfinished_ = 0;
    bool stopping_ = false;
    std::vector<std::thread> threads_;
};

} // namespace

std::unique_ptr<Jobs> make_thread_pool(std::uint32_t width) {
    return std::make_unique<ThreadPool>(width != 0 ? width
                                                   : std::clamp(std::thread::hardware_concurrency(), 1U, 8U));
}

} // namespace weft
