#include "src/timer/alarm.hpp"

#include <gtest/gtest.h>

#include <thread>
#include <vector>

#include "src/platform/wait.hpp"
#include "tests/core/forks.hpp"

#ifndef _WIN32
#include <sys/wait.h>
#include <unistd.h>
#endif

namespace chime {
namespace {

using platform::monotonic_now;

struct Listener {
    platform::Event event;
    std::atomic<Nanos> rang_at = 0;
    Alarm alarm;

    Listener() {
        EXPECT_TRUE(event.open());
        EXPECT_EQ(attach(), 0);
    }

    int attach() {
        const auto bell = [](void* self) {
            static_cast<Listener*>(self)->rang_at = monotonic_now();
            static_cast<Listener*>(self)->event.notify();
        };
        return alarm.attach(bell, this);
    }

    bool hears(Nanos within = 20 * kSecond) {
        const Nanos end = monotonic_now() + within;
        while (monotonic_now() < end) {
            if (event.wait(end - monotonic_now()) == platform::Wake::kReady) return alarm.answer();
        }
        return false;
    }

    bool rings_on_time(Nanos delay) {
        const Nanos at = monotonic_now() + delay;
        alarm.set(at);
        return hears() && rang_at >= at;
    }
};

TEST(Alarm, RingsOnceAndNeverEarly) {
    Listener listener;
    for (Nanos delay = 0; delay < 3 * kMillisecond; delay += 100 * kMicrosecond) {
        ASSERT_TRUE(listener.rings_on_time(delay));
        EXPECT_FALSE(listener.alarm.answer());
    }
}

TEST(Alarm, AnEarlierTimeWakesTheMonitor) {
    Listener distant;
    Listener soon;
    distant.alarm.set(monotonic_now() + 3600 * kSecond);
    EXPECT_FALSE(distant.hears(5 * kMillisecond));
    EXPECT_TRUE(soon.rings_on_time(kMillisecond));
    EXPECT_FALSE(distant.alarm.answer());
}

TEST(Alarm, ThreadsComeAndGoWhileOthersRing) {
    std::vector<std::thread> threads;
    threads.reserve(8);
    for (int i = 0; i < 8; ++i) {
        threads.emplace_back([] {
            for (int round = 0; round < 50; ++round) {
                Listener listener;
                EXPECT_TRUE(listener.rings_on_time(round * kMicrosecond));
                listener.alarm.set(0);  // races with its own destruction
            }
        });
    }
    for (std::thread& thread : threads) thread.join();
}

TEST(Alarm, TheMonitorStartsAgainAfterItWasStopped) {
    Listener listener;
    Alarm::stop_monitor();
    EXPECT_FALSE(listener.alarm.attached());
    ASSERT_EQ(listener.attach(), 0);
    EXPECT_TRUE(listener.rings_on_time(kMillisecond));
}

#ifndef _WIN32
TEST(Alarm, AForkedChildStartsItsOwnMonitor) {
    if (!kThreadsAfterFork) GTEST_SKIP() << "a forked child cannot start a thread here";
    Listener parent;
    ASSERT_TRUE(parent.rings_on_time(kMillisecond));  // the monitor is past its start, where ASan holds locks
    parent.alarm.set(monotonic_now() + 20 * kMillisecond);
    const pid_t child = fork();
    if (child == 0) {
        Listener own;
        _exit(!parent.alarm.attached() && own.rings_on_time(kMillisecond) ? 0 : 1);
    }
    int status = -1;
    waitpid(child, &status, 0);
    EXPECT_EQ(status, 0);
    EXPECT_TRUE(parent.hears());
}
#endif

}  // namespace
}  // namespace chime
