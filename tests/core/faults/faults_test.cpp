// Timers when the system refuses memory or a thread, and when the process forks.
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <deque>
#include <memory>
#include <random>
#include <vector>

#include "tests/core/forks.hpp"
#include "tests/core/timer/probe.hpp"

namespace {

std::atomic<bool> no_memory = false;
std::atomic<bool> no_threads = false;

}  // namespace

// The linker's --wrap sends the core's calls here, and dictates these names.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming,cert-*)
extern "C" {
void* __real_realloc(void* memory, std::size_t bytes);
int __real_pthread_create(pthread_t* thread, const pthread_attr_t* attributes, void* (*body)(void*), void* argument);

void* __wrap_realloc(void* memory, std::size_t bytes) { return no_memory ? nullptr : __real_realloc(memory, bytes); }

int __wrap_pthread_create(pthread_t* thread, const pthread_attr_t* attributes, void* (*body)(void*), void* argument) {
    return no_threads ? EAGAIN : __real_pthread_create(thread, attributes, body, argument);
}
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming,cert-*)

namespace chime {
namespace {

class Faults : public testing::Test {
    void TearDown() override {
        no_memory = no_threads = false;
        Scheduler::shutdown();
        Scheduler::set_connector(nullptr);
    }
};

int connect_silently(Alarm& alarm) {
    return alarm.attach([](void* /*context*/) {}, nullptr);
}

TEST_F(Faults, AQueueShortOfMemoryLosesAndReordersNothing) {
    int refused = 0;
    int stalled = 0;
    for (unsigned seed = 1; seed <= 40; ++seed) {
        SCOPED_TRACE(seed);
        std::mt19937_64 random(seed);
        const auto queue = std::make_unique<Queue>();
        std::vector<Timer> timers(seed * 150);
        std::vector<Timer*> armed;
        for (Timer& timer : timers) {
            no_memory = random() % 3 == 0;
            timer.order = armed.size();
            const auto when = static_cast<Nanos>(random() % 1000) << (random() % seed);
            if (queue->arm(timer, when, 0)) {
                armed.push_back(&timer);
            } else {
                ++refused;
                ASSERT_FALSE(timer.pending());
            }
        }
        for (Timer* timer : armed) {
            no_memory = random() % 3 != 0;
            const Nanos before = timer->when;
            const auto when = static_cast<Nanos>(random() % 1000) << (random() % seed);
            const bool moved = queue->arm(*timer, when, 0);
            ASSERT_TRUE(timer->pending());
            ASSERT_EQ(timer->when, moved ? when : before);
        }
        std::sort(armed.begin(), armed.end(), [](const Timer* a, const Timer* b) { return a->before(*b); });
        for (std::size_t fired = 0; fired < armed.size();) {
            ASSERT_EQ(queue->size(), armed.size() - fired);
            no_memory = random() % 2 == 0;
            if (Timer* timer = queue->due(armed[fired]->when + static_cast<Nanos>(random() % 5000))) {
                ASSERT_EQ(timer, armed[fired++]);
                queue->stop(*timer);
            } else if (queue->out_of_memory() && ++stalled % 16 == 0) {
                ASSERT_TRUE(queue->valid());
            }
        }
    }
    EXPECT_GT(refused, 0);
    EXPECT_GT(stalled, 0);
}

TEST_F(Faults, AStartWithoutMemoryIsRefusedAndALaterOneWorks) {
    for (const auto kind : {NativeTimer::kOrdinary, NativeTimer::kStealable}) {
        Probe probe(kind);
        ASSERT_NE(Scheduler::current(), nullptr);
        no_memory = true;
        EXPECT_EQ(probe.timer.start(kMillisecond).error, ENOMEM);
        EXPECT_FALSE(probe.timer.is_pending());
        no_memory = false;
        probe.start(kMillisecond);
        while (probe.calls == 0) sleep_for(kMillisecond);
    }
}

TEST_F(Faults, TimersThatComeDueWithoutMemoryFireOnceItIsBack) {
    for (const auto kind : {NativeTimer::kOrdinary, NativeTimer::kStealable}) {
        std::deque<Probe> probes;
        for (int i = 0; i < 200; ++i) probes.emplace_back(kind).start(20 * kMillisecond);
        no_memory = true;
        sleep_for(40 * kMillisecond);
        no_memory = false;
        for (Probe& probe : probes) {
            while (probe.calls == 0) sleep_for(kMillisecond);
            EXPECT_EQ(probe.calls, 1);
        }
    }
}

TEST_F(Faults, AStartWithoutItsThreadIsRefusedAndALaterOneWorks) {
    Scheduler::set_connector(connect_silently);
    for (const auto kind : {NativeTimer::kOrdinary, NativeTimer::kStealable}) {
        Probe probe(kind);
        no_threads = true;
        EXPECT_EQ(probe.timer.start(kMillisecond).error, EAGAIN);
        EXPECT_FALSE(probe.timer.is_pending());
        no_threads = false;
        probe.start(kMillisecond);
        EXPECT_TRUE(stay_busy_until([&] {
            if (kind == NativeTimer::kOrdinary) Scheduler::current()->answer_alarm();
            return probe.calls == 1;
        }));
    }
}

TEST_F(Faults, OneHelperServesWhenNoOtherCanStart) {
    std::deque<Probe> probes;
    probes.emplace_back(NativeTimer::kStealable).start(kNever);
    no_threads = true;
    for (int i = 0; i < 20; ++i) probes.emplace_back(NativeTimer::kStealable).start(0);
    EXPECT_TRUE(stay_busy_until([&] { return probes.back().calls == 1; }));
}

// Uses the monitor, a helper and every lock that the parent's threads may have held.
bool child_has_working_timers() {
    alarm(60);
    Probe ordinary(NativeTimer::kOrdinary);
    Probe stealable(NativeTimer::kStealable);
    if (ordinary.timer.start(0).error != 0 || stealable.timer.start(0).error != 0) return false;
    while (stealable.calls == 0) platform::poll({}, 50 * kMicrosecond);
    for (; ordinary.calls == 0; platform::poll({}, 50 * kMicrosecond)) Scheduler::current()->answer_alarm();
    Scheduler::shutdown();
    return true;
}

TEST_F(Faults, AThousandForksWhileTimersFireNeverDeadlock) {
    if (!kThreadsAfterFork) GTEST_SKIP() << "a forked child cannot start a thread here";
#ifdef __SANITIZE_ADDRESS__
    GTEST_SKIP() << "ASan's own locks are not safe across a fork";
#endif
    Scheduler::set_connector(connect_silently);
    Probe ticker(NativeTimer::kStealable);
    ticker.start(0, 100 * kMicrosecond);
    ASSERT_TRUE(stay_busy_until([&] { return ticker.calls > 0; }));
    std::atomic<bool> done = false;
    std::thread churn([&] {
        // Each short thread attaches to the monitor, registers its storage, and withdraws both.
        while (!done) {
            std::thread([] {
                Probe ordinary(NativeTimer::kOrdinary);
                Probe stealable(NativeTimer::kStealable);
                ordinary.start(0, 50 * kMicrosecond);
                stealable.start(0, 50 * kMicrosecond);
                sleep_for(300 * kMicrosecond);
            }).join();
        }
    });
    const int before = ticker.calls;
    for (int batch = 0; batch < 100 && !HasFailure(); ++batch) {
        for (int i = 0; i < 10; ++i) {
            if (fork() == 0) _exit(!ticker.timer.is_pending() && child_has_working_timers() ? 0 : 1);
        }
        for (int i = 0; i < 10; ++i) {
            int status = -1;
            wait(&status);
            EXPECT_EQ(status, 0);
        }
    }
    done = true;
    churn.join();
    EXPECT_GT(ticker.calls, before);
    EXPECT_TRUE(ticker.timer.stop());
}

}  // namespace
}  // namespace chime
