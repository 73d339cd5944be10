// One measurement for bench/core.php: timers OPERATION LIBRARY COUNT prints nanoseconds per timer.
#include <ev.h>
#include <malloc.h>
#include <uv.h>

#include <algorithm>
#include <asio.hpp>
#include <cstdio>
#include <memory>
#include <numeric>
#include <random>
#include <string_view>
#include <thread>
#include <vector>

#include "include/chime.h"
#include "src/timer/scheduler.hpp"

namespace {

using chime::kMillisecond;
using chime::kSecond;
using chime::Nanos;
using chime::platform::monotonic_now;

thread_local std::size_t fired = 0;

// These four are given the time, which their loop read when it last turned. The caller owns each timer's memory.

class ChimeQueue {
public:
    explicit ChimeQueue(std::size_t count) : timers_(count) {}
    void arm(std::size_t i, Nanos delay) {
        timers_[i].order = ++order_;
        if (!queue_->arm(timers_[i], now_ + delay, now_)) std::abort();
    }
    void reset(std::size_t i, Nanos delay) { arm(i, delay); }
    void stop(std::size_t i) { queue_->stop(timers_[i]); }
    void run() {
        for (now_ = monotonic_now(); queue_->earliest() <= now_;) {
            if (chime::Timer* timer = queue_->due(now_)) {
                queue_->stop(*timer);
                static_cast<Timer*>(timer)->callback();
            }
        }
    }

private:
    struct Timer : chime::Timer {
        void (*callback)() = [] { ++fired; };
    };
    std::vector<Timer> timers_;
    std::unique_ptr<chime::Queue> queue_ = std::make_unique<chime::Queue>();
    Nanos now_ = monotonic_now();
    std::uint64_t order_ = 0;
};

class Libev {
public:
    explicit Libev(std::size_t count) : timers_(count) {
        const auto callback = [](struct ev_loop*, ev_timer*, int) { ++fired; };
        for (ev_timer& timer : timers_) ev_init(&timer, callback);
    }
    ~Libev() { ev_loop_destroy(loop_); }
    void arm(std::size_t i, Nanos delay) {
        ev_timer_set(&timers_[i], chime::to_seconds(delay), 0);
        ev_timer_start(loop_, &timers_[i]);
    }
    void reset(std::size_t i, Nanos delay) {
        timers_[i].repeat = chime::to_seconds(delay);
        ev_timer_again(loop_, &timers_[i]);
    }
    void stop(std::size_t i) { ev_timer_stop(loop_, &timers_[i]); }
    void run() { ev_run(loop_, EVRUN_NOWAIT); }

private:
    std::vector<ev_timer> timers_;
    struct ev_loop* loop_ = ev_loop_new(0);
};

class Libuv {
public:
    explicit Libuv(std::size_t count) : timers_(count) {
        uv_loop_init(&loop_);
        for (uv_timer_t& timer : timers_) uv_timer_init(&loop_, &timer);
    }
    void arm(std::size_t i, Nanos delay) {
        uv_timer_start(
            &timers_[i], [](uv_timer_t*) { ++fired; }, static_cast<std::uint64_t>(delay / kMillisecond), 0);
    }
    void reset(std::size_t i, Nanos delay) { arm(i, delay); }
    void stop(std::size_t i) { uv_timer_stop(&timers_[i]); }
    void run() { uv_run(&loop_, UV_RUN_NOWAIT); }

private:
    std::vector<uv_timer_t> timers_;
    uv_loop_t loop_{};
};

class Asio {
public:
    explicit Asio(std::size_t count) {
        timers_.reserve(count);
        while (timers_.size() < count) timers_.emplace_back(context_);
    }
    void arm(std::size_t i, Nanos delay) {
        timers_[i].expires_at(now_ + std::chrono::nanoseconds(delay));
        timers_[i].async_wait([](asio::error_code cancelled) { fired += cancelled ? 0 : 1; });
    }
    void reset(std::size_t i, Nanos delay) { arm(i, delay); }
    void stop(std::size_t i) { timers_[i].cancel(); }
    void run() { context_.run(); }

private:
    asio::io_context context_{ASIO_CONCURRENCY_HINT_UNSAFE};
    std::vector<asio::steady_timer> timers_;
    std::chrono::steady_clock::time_point now_ = std::chrono::steady_clock::now();
};

// These two read the clock, and allocate a timer when they arm it, as Go's AfterFunc does.

class ChimeCpp {
public:
    explicit ChimeCpp(std::size_t count) : timers_(count) {}
    void arm(std::size_t i, Nanos delay) {
        timers_[i] = std::make_unique<chime::NativeTimer>([](void*) { ++fired; }, nullptr);
        reset(i, delay);
    }
    void reset(std::size_t i, Nanos delay) {
        if (timers_[i]->start(delay).error != 0) std::abort();
    }
    void stop(std::size_t i) { timers_[i]->stop(); }
    static void run() { chime::Scheduler::current()->run_due(); }

private:
    std::vector<std::unique_ptr<chime::NativeTimer>> timers_;
};

class ChimeC {
public:
    explicit ChimeC(std::size_t count) : timers_(count) {}
    ~ChimeC() { std::for_each(timers_.begin(), timers_.end(), api_->timer_destroy); }
    void arm(std::size_t i, Nanos delay) {
        timers_[i] = api_->timer_create([](void*) { ++fired; }, nullptr, 0);
        reset(i, delay);
    }
    void reset(std::size_t i, Nanos delay) {
        if (api_->timer_start(timers_[i], delay, 0) < 0) std::abort();
    }
    void stop(std::size_t i) { api_->timer_stop(timers_[i]); }
    void run() { api_->run_due(); }

private:
    const chime_api* api_ = chime_get_api(CHIME_API_VERSION);
    std::vector<chime_timer*> timers_;
};

template <typename Library>
double one_round(std::string_view operation, std::size_t count, std::mt19937_64& random) {
    const bool fires = operation == "fire";
    std::uniform_int_distribution<Nanos> delay(fires ? kMillisecond : 60 * kSecond,
                                               fires ? 20 * kMillisecond : 3600 * kSecond);
    std::vector<Nanos> delays(2 * count);
    std::generate(delays.begin(), delays.end(), [&] { return delay(random); });
    std::vector<std::size_t> shuffled(count);
    std::iota(shuffled.begin(), shuffled.end(), 0);
    std::shuffle(shuffled.begin(), shuffled.end(), random);

    Library library(count);
    fired = 0;
    Nanos start = monotonic_now();
    for (std::size_t i = 0; i < count; ++i) library.arm(i, delays[i]);
    if (fires) std::this_thread::sleep_for(std::chrono::milliseconds(25));
    if (operation != "arm") start = monotonic_now();
    if (operation == "reset") {
        for (std::size_t i = 0; i < count; ++i) library.reset(shuffled[i], delays[count + i]);
    } else if (operation == "stop") {
        for (const std::size_t i : shuffled) library.stop(i);
    } else if (fires) {
        library.run();
    }
    const Nanos elapsed = monotonic_now() - start;
    if (fired != (fires ? count : 0)) std::abort();
    return static_cast<double>(elapsed) / static_cast<double>(count);
}

// A small round is over in a moment, too short to stand alone. Those rounds reuse their memory, as Go's do; left to
// itself, glibc returns it after each round for some libraries and not for others.
template <typename Library>
double measure(std::string_view operation, std::size_t count) {
    std::mt19937_64 random(count);
    std::vector<double> rounds(count < 100000 ? 21 : 1);
    if (rounds.size() > 1) {
        for (const int threshold : {M_TRIM_THRESHOLD, M_MMAP_THRESHOLD}) mallopt(threshold, 16 << 20);
    }
    std::generate(rounds.begin(), rounds.end(), [&] { return one_round<Library>(operation, count, random); });
    std::sort(rounds.begin(), rounds.end());
    return rounds[rounds.size() / 2];
}

// Nanoseconds for each reset, over all threads.
double in_threads(std::size_t threads) {
    constexpr std::size_t kTimers = 10000;
    constexpr std::size_t kResets = 10000000;
    const Nanos start = monotonic_now();
    std::vector<std::jthread> running;
    while (running.size() < threads) {
        running.emplace_back([] {
            ChimeCpp library(kTimers);
            std::minstd_rand random(std::random_device{}());
            for (std::size_t i = 0; i < kTimers; ++i) library.arm(i, 60 * kSecond);
            for (std::size_t i = 0; i < kResets; ++i) {
                library.reset(random() % kTimers, 60 * kSecond + static_cast<Nanos>(random()) * 100);
            }
        });
    }
    running.clear();
    return static_cast<double>(monotonic_now() - start) / static_cast<double>(kResets * threads);
}

}  // namespace

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
    if (argc != 4) return 2;
    const std::string_view operation = argv[1];
    const std::string_view library = argv[2];
    const std::size_t count = std::strtoul(argv[3], nullptr, 10);
    const auto run = library == "Chime"   ? measure<ChimeQueue>
                     : library == "C++"   ? measure<ChimeCpp>
                     : library == "C"     ? measure<ChimeC>
                     : library == "libev" ? measure<Libev>
                     : library == "libuv" ? measure<Libuv>
                                          : measure<Asio>;
    std::printf("%f", operation == "threads" ? in_threads(count) : run(operation, count));
}
