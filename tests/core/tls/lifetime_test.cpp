#include "tests/core/tls/support.hpp"

namespace chime::tls {
namespace {

using Lifetime = TlsTest;

TEST_F(Lifetime, FreeThreadEndsOnlyTheCallersValuesAndAllowsNewOnes) {
    counted.get()->value = 1;
    const Key key = create_key(count_call);
    on_new_thread([&] {
        counted.get()->value = 2;
        ASSERT_TRUE(set(key, &calls));
        free_thread();
        EXPECT_EQ(Counted::destroyed + calls, 2);
        EXPECT_EQ(get(key), nullptr);
        EXPECT_EQ(counted.get()->value, 0);
    });
    EXPECT_EQ(Counted::destroyed, 2);
    EXPECT_EQ(counted.get()->value, 1);
}

// qemu-user itself keeps 300 KB of every thread that has ended, which also slows each later fork.
#ifdef CHIME_EMULATED
constexpr int kManyThreads = 1'000;
#else
constexpr int kManyThreads = 10'000;
#endif

TEST_F(Lifetime, ManyThreadsLeaveNothing) {
    const auto use = [] { ASSERT_NE(counted.get(), nullptr); };
    for (int made = 0; made < kManyThreads; made += 20) race(20, use, [] {});
    EXPECT_EQ(Counted::destroyed, kManyThreads);
    counted.visit([](Counted&) { ADD_FAILURE(); });
}

TEST_F(Lifetime, SurvivorOfAShutdownStartsAfresh) {
    const Key key = create_key(count_call);
    {
        Worker returns;
        Worker stays_away;
        for (Worker* worker : {&returns, &stays_away}) {
            worker->run([&] { counted.get()->value = set(key, &calls) ? 1 : 2; });
        }
        shutdown();
        EXPECT_EQ(Counted::destroyed, 2);
        EXPECT_EQ(calls, 2);
        EXPECT_NE(create_key(), key);
        returns.run([&] {
            EXPECT_EQ(get(key), nullptr);
            EXPECT_FALSE(set(key, &calls));
            EXPECT_EQ(counted.get(), nullptr);
            ASSERT_TRUE(counted.allocate());
            EXPECT_EQ(counted.get()->value, 0);
        });
    }
    EXPECT_EQ(Counted::destroyed, 3);
    EXPECT_EQ(calls, 2);
}

TEST_F(Lifetime, ShutdownEndsWhatDestructorsMakeMeanwhile) {
    const Key key = create_key([](void*) { EXPECT_NE(counted.get(), nullptr); });
    Worker worker;
    worker.run([&] { ASSERT_TRUE(set(key, &calls)); });
    shutdown();
    EXPECT_EQ(Counted::destroyed, 1);
}

// More rounds than glibc or Windows has keys.
TEST_F(Lifetime, ShutdownGivesTheOsKeyBack) {
    for (int i = 0; i < 2000; ++i) {
        shutdown();
        ASSERT_TRUE(counted.allocate());
        ASSERT_NE(counted.get(), nullptr);
    }
}

TEST_F(Lifetime, ShutdownFreeAndVisitRaceWithExitingThreads) {
    for (int round = 1; round <= 300; ++round) {
        std::atomic<int> ready = 0;
        const auto use = [&] { ready += counted.get() != nullptr ? 1 : 100; };
        race(4, use, [&] {
            while (ready < 4) std::this_thread::yield();
            counted.visit([](Counted& copy) { ++copy.value; });
            round % 2 == 0 ? shutdown() : counted.free();
            EXPECT_EQ(Counted::destroyed, round * 4);
            EXPECT_TRUE(counted.allocate());
        });
    }
    EXPECT_EQ(Counted::destroyed, Counted::made);
}

}  // namespace
}  // namespace chime::tls
