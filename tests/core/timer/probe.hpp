// What the tests of native timers share.
#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <thread>

#include "src/timer/scheduler.hpp"

namespace chime {

using platform::monotonic_now;

// A timer around a function, which counts its calls.
struct Probe {
    std::function<void()> body;
    std::atomic<int> calls = 0;
    std::atomic<std::thread::id> thread;
    NativeTimer timer;

    explicit Probe(
        NativeTimer::Kind kind, std::function<void()> function = [] {})
        : body(std::move(function)), timer(call, this, kind) {}

    static void call(void* context) {
        auto& self = *static_cast<Probe*>(context);
        self.thread = std::this_thread::get_id();
        self.body();
        ++self.calls;
    }

    void start(Nanos delay, Nanos period = 0) { ASSERT_EQ(timer.start(delay, period).error, 0); }
};

// Keeps this thread away from its own timers.
inline bool stay_busy_until(const std::function<bool()>& done) {
    for (const Nanos end = monotonic_now() + 30 * kSecond; !done(); std::this_thread::yield()) {
        if (monotonic_now() > end) return false;
    }
    return true;
}

inline void stay_busy_for(Nanos time) {
    const Nanos end = monotonic_now() + time;
    stay_busy_until([&] { return monotonic_now() >= end; });
}

inline void sleep_for(Nanos time) { Scheduler::current()->sleep_for(time); }

}  // namespace chime
