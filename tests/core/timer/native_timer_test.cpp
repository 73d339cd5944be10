#include <gtest/gtest.h>

#include <deque>
#include <functional>
#include <latch>
#include <memory>
#include <thread>
#include <vector>

#include "tests/core/forks.hpp"
#include "tests/core/timer/probe.hpp"

#ifndef _WIN32
#include <sys/wait.h>
#include <unistd.h>
#endif

namespace chime {
namespace {

class Native : public testing::Test {
    void TearDown() override { Scheduler::shutdown(); }
};

TEST_F(Native, OrdinaryTimersRunInOrderAndOnlyOnTheirOwner) {
    std::vector<int> order;
    Probe late(NativeTimer::kOrdinary, [&] { order.push_back(2); });
    Probe early(NativeTimer::kOrdinary, [&] { order.push_back(1); });
    Probe stopped(NativeTimer::kOrdinary);
    early.start(0);
    late.start(kMillisecond);
    stopped.start(0);
    EXPECT_TRUE(stopped.timer.stop());
    std::thread([] { sleep_for(5 * kMillisecond); }).join();
    EXPECT_TRUE(order.empty());
    Scheduler::current()->run_due();
    EXPECT_EQ(order, (std::vector{1, 2}));
    EXPECT_EQ(stopped.calls, 0);
    EXPECT_FALSE(early.timer.stop());
}

TEST_F(Native, ATickerStopsItselfAndATimerDestroysItself) {
    for (const auto kind : {NativeTimer::kOrdinary, NativeTimer::kStealable}) {
        Probe ticker(kind, [&] { EXPECT_TRUE(ticker.calls < 2 || ticker.timer.stop()); });
        ticker.start(0, 200 * kMicrosecond);
        struct Doomed {
            std::unique_ptr<NativeTimer> timer;
            std::atomic<bool> gone = false;
        } doomed;
        const auto destroy = [](void* self) {
            static_cast<Doomed*>(self)->timer.reset();
            static_cast<Doomed*>(self)->gone = true;
        };
        doomed.timer = std::make_unique<NativeTimer>(destroy, &doomed, kind);
        ASSERT_EQ(doomed.timer->start(0, kMillisecond).error, 0);
        while (ticker.calls < 3 || !doomed.gone) sleep_for(kMillisecond);
        sleep_for(2 * kMillisecond);
        EXPECT_EQ(ticker.calls, 3);
    }
}

TEST_F(Native, EachTimerOfABusyOwnerRunsExactlyOnceAndNeverEarly) {
    std::deque<Probe> probes;
    std::atomic<int> done = 0;
    for (int i = 0; i < 1000; ++i) {
        const Nanos delay = i % 50 * kMillisecond;
        const Nanos due = monotonic_now() + delay;
        probes.emplace_back(NativeTimer::kStealable, [&done, due] { done += monotonic_now() >= due ? 1 : 1000000; });
        probes.back().start(delay);
    }
    ASSERT_TRUE(stay_busy_until([&] { return done >= 1000; }));
    for (Probe& probe : probes) {
        EXPECT_FALSE(probe.timer.stop());
        EXPECT_EQ(probe.calls, 1);
    }
    EXPECT_EQ(done, 1000);
    EXPECT_EQ(Scheduler::current()->stolen(), 1000U);
}

// Any one firing can go to a helper on a loaded machine, so these two ask only that the preferred thread gets some.
TEST_F(Native, AWaitingOwnerRunsItsOwn) {
    Probe probe(NativeTimer::kStealable);
    int own = 0;
    for (int i = 0; i < 50; ++i) {
        probe.start(kMillisecond);
        while (probe.calls == i) sleep_for(2 * kMillisecond);
        own += probe.thread == std::this_thread::get_id() ? 1 : 0;
    }
    EXPECT_GT(own, 0);
}

TEST_F(Native, AnIdleThreadStealsBeforeAHelper) {
    std::atomic<bool> stop = false;
    std::thread idle([&] {
        while (!stop) sleep_for(50 * kMillisecond);
    });
    Probe probe(NativeTimer::kStealable);
    int by_idler = 0;
    for (int i = 0; i < 50; ++i) {
        probe.start(kMillisecond);
        while (probe.calls == i) std::this_thread::sleep_for(std::chrono::milliseconds(2));
        by_idler += probe.thread == idle.get_id() ? 1 : 0;
    }
    stop = true;
    idle.join();
    EXPECT_GT(by_idler, 0);
}

TEST_F(Native, StopAndResetRaceAThief) {
    Probe probe(NativeTimer::kStealable);
    int expected = 0;
    for (int i = 0; i < 1500; ++i) {
        probe.start(0);
        stay_busy_for(i % 50 * 10 * kMicrosecond);
        expected += (i % 2 != 0 ? probe.timer.stop() : probe.timer.start(kNever).prevented) ? 0 : 1;
        ASSERT_EQ(probe.calls, expected) << "it was prevented or it has run, never both or neither";
    }
}

TEST_F(Native, AStuckCallbackHoldsUpNeitherTheMonitorNorOtherTimers) {
    std::latch release(1);
    std::atomic<int> entered = 0;
    Probe stuck(NativeTimer::kStealable, [&] {
        ++entered;
        release.wait();
    });
    stuck.start(0, kMillisecond);
    ASSERT_TRUE(stay_busy_until([&] { return entered > 0; }));
    Probe other(NativeTimer::kStealable);
    other.start(5 * kMillisecond);
    Alarm alarm;
    ASSERT_EQ(alarm.attach([](void* /*context*/) {}, nullptr), 0);
    alarm.set(0);
    EXPECT_TRUE(stay_busy_until([&] { return other.calls == 1 && alarm.answer(); }));
    EXPECT_EQ(entered, 1) << "a callback never runs beside itself";
    release.count_down();
    EXPECT_TRUE(stuck.timer.stop());
    EXPECT_EQ(stuck.calls, entered);
}

TEST_F(Native, TwoCallbacksMayStopEachOther) {
    std::latch both(2);
    std::deque<Probe> pair;
    for (const std::size_t other : {1U, 0U}) {
        pair.emplace_back(NativeTimer::kStealable, [&, other] {
            both.arrive_and_wait();
            pair[other].timer.stop();
        });
    }
    for (Probe& probe : pair) probe.start(0);
    EXPECT_TRUE(stay_busy_until([&] { return pair[0].calls == 1 && pair[1].calls == 1; }));
}

TEST_F(Native, AThreadsTimersStopWhenItExits) {
    for (int round = 0; round < 100; ++round) {
        Probe ordinary(NativeTimer::kOrdinary);
        Probe stealable(NativeTimer::kStealable);
        std::thread([&] {
            ordinary.start(0);
            stealable.start(0, 100 * kMicrosecond);
            stay_busy_for(round * 5 * kMicrosecond);
        }).join();
        EXPECT_FALSE(ordinary.timer.is_pending());
        EXPECT_FALSE(stealable.timer.stop());
    }
}

#ifndef _WIN32
TEST_F(Native, AForkedChildStartsWithNoTimers) {
    if (!kThreadsAfterFork) GTEST_SKIP() << "a forked child cannot start a thread here";
    Probe ordinary(NativeTimer::kOrdinary);
    Probe stealable(NativeTimer::kStealable);
    ordinary.start(kNever);
    stealable.start(kNever);
    stay_busy_for(20 * kMillisecond);  // until the helper waits: ASan's allocator is not safe across a fork
    const pid_t child = fork();
    if (child == 0) {
        const bool empty = !ordinary.timer.is_pending() && !stealable.timer.is_pending();
        stealable.start(0);
        _exit(empty && stay_busy_until([&] { return stealable.calls == 1; }) ? 0 : 1);
    }
    int status = -1;
    waitpid(child, &status, 0);
    EXPECT_EQ(status, 0);
    EXPECT_TRUE(ordinary.timer.stop() && stealable.timer.stop());
}
#endif

}  // namespace
}  // namespace chime
