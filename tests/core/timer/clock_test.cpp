#include "src/timer/clock.hpp"

#include <gtest/gtest.h>

namespace chime {
namespace {

TEST(Clock, FrozenMovesOnlyForwardAndOnlyWhenTold) {
    Clock clock;
    clock.freeze(5 * kSecond, kSecond);
    const Nanos start = clock.now();
    clock.advance_to(start + kSecond);
    clock.advance_to(start);
    EXPECT_EQ(start % kSecond, 0);
    EXPECT_EQ(clock.wall_now(), 6 * kSecond);
    EXPECT_EQ(clock.now(), start + kSecond);
    EXPECT_EQ(clock.to_monotonic(start), 0);
    EXPECT_EQ(clock.to_monotonic(start + kSecond + 1), kNever);
}

TEST(Clock, ADelayNeverStartsInThePastOrOutOfOrder) {
    Clock clock;
    Nanos previous = 0;
    for (int i = 0; i < 200000; ++i) {
        const Nanos before = clock.now();
        const Nanos start = clock.start_of(kSecond);
        ASSERT_GE(start, std::max(before, previous));
        ASSERT_LE(start, clock.now() + platform::kBriefTime);
        previous = start;
    }
}

TEST(Clock, HasReachedAgreesWithNow) {
    Clock clock;
    for (int round = 0; round < 2; ++round) {
        for (int i = 0; i < 100000; ++i) ASSERT_TRUE(clock.has_reached(clock.now()));
        EXPECT_FALSE(clock.has_reached(clock.now() + 600 * kSecond));
        EXPECT_FALSE(clock.has_reached(kNever));
        clock.freeze();
        clock.advance_to(clock.now() + 3600 * kSecond);
        EXPECT_TRUE(clock.has_reached(clock.now()));
        EXPECT_FALSE(clock.has_reached(clock.now() + 1));
        clock.thaw();
    }
}

TEST(Clock, GoesOnFromWhereItWasFrozen) {
    Clock clock;
    clock.freeze();
    const Nanos hour_later = clock.now() + 3600 * kSecond;
    clock.advance_to(hour_later);
    const Nanos before = platform::monotonic_now();
    clock.thaw();
    EXPECT_GE(clock.now(), hour_later);
    EXPECT_GE(clock.to_monotonic(hour_later), before);
    EXPECT_LE(clock.to_monotonic(hour_later), platform::monotonic_now());
    EXPECT_EQ(clock.to_monotonic(kNever), kNever);
}

}  // namespace
}  // namespace chime
