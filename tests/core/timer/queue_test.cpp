#include "src/timer/queue.hpp"

#include <gtest/gtest.h>

#include <memory>
#include <random>
#include <set>
#include <tuple>
#include <vector>

namespace chime {
namespace {

// The queue beside a sorted set. Every step must leave the two in agreement.
class Model {
public:
    Model(unsigned seed, std::size_t timers) : random_(seed), timers_(timers), now_(pick(Nanos{1} << 50)) {}

    void step() {
        Timer& timer = any_timer();
        const Nanos choice = pick(100);
        if (choice < 3) {
            // A run of moves with nothing between them, which the queue batches.
            for (Nanos left = pick(100); left > 0; --left) {
                Timer& each = any_timer();
                if (each.pending()) arm(each, later(now_, delay()));
            }
        } else if (choice < 60) {
            arm(timer, later(now_, delay()));
        } else if (choice < 65 && !sorted_.empty()) {
            arm(timer, std::get<0>(*sorted_.rbegin()));
        } else if (choice < 68) {
            arm(timer, now_ - pick(std::min(now_, kSecond) + 1));
        } else if (choice < 85) {
            const bool pending = sorted_.erase(key(timer)) == 1;
            ASSERT_EQ(queue_->stop(timer), pending);
        } else {
            now_ += pick(Nanos{1} << pick(choice < 99 ? 24 : 44));
            fire();
        }
        ASSERT_EQ(queue_->size(), sorted_.size());
        ASSERT_LE(queue_->earliest(), first());
    }

    void check() {
        ASSERT_TRUE(queue_->valid());
        ASSERT_LE(queue_->next_wake(), first());
        ASSERT_EQ(queue_->next_wake() == kNever, first() == kNever);
    }

private:
    using Key = std::tuple<Nanos, std::uint64_t, Timer*>;
    static Key key(Timer& timer) { return {timer.when, timer.order, &timer}; }

    Nanos pick(Nanos limit) { return static_cast<Nanos>(random_() % static_cast<std::uint64_t>(limit)); }
    Timer& any_timer() { return timers_[static_cast<std::size_t>(pick(static_cast<Nanos>(timers_.size())))]; }
    Nanos delay() { return pick(50) == 0 ? kNever : pick(Nanos{1} << pick(pick(4) == 0 ? 63 : 34)); }
    [[nodiscard]] Nanos first() const { return sorted_.empty() ? kNever : std::get<0>(*sorted_.begin()); }

    void arm(Timer& timer, Nanos when) {
        sorted_.erase(key(timer));
        timer.order = ++order_;
        ASSERT_TRUE(queue_->arm(timer, when, now_));
        sorted_.insert(key(timer));
    }

    void fire() {
        while (queue_->earliest() <= now_) {
            Timer* timer = queue_->due(now_);
            if (timer == nullptr) continue;
            ASSERT_LE(timer->when, now_);
            ASSERT_EQ(key(*timer), *sorted_.begin());
            sorted_.erase(sorted_.begin());
            ASSERT_TRUE(queue_->stop(*timer));
            if (pick(8) == 0) arm(*timer, later(now_, delay()));
        }
        ASSERT_GT(first(), now_);
    }

    std::mt19937_64 random_;
    std::vector<Timer> timers_;
    Nanos now_;
    std::unique_ptr<Queue> queue_ = std::make_unique<Queue>();
    std::set<Key> sorted_;
    std::uint64_t order_ = 0;
};

TEST(Queue, AgreesWithASortedSet) {
    for (unsigned seed = 1; seed <= 24; ++seed) {
        SCOPED_TRACE(seed);
        Model model(seed, std::size_t{1} << (seed % 12));
        for (int step = 0; step < 12000 && !HasFailure(); ++step) {
            model.step();
            if (step % 53 == 0) model.check();
        }
    }
}

TEST(Queue, SortsACrowdInBoundedStepsAndKeepsTiesInOrder) {
    const auto queue = std::make_unique<Queue>();
    std::vector<Timer> timers(60000);
    for (std::size_t i = 0; i < timers.size(); ++i) {
        timers[i].order = i;
        ASSERT_TRUE(queue->arm(timers[i], 60 * kSecond, 0));
    }
    EXPECT_EQ(queue->due(60 * kSecond - 1), nullptr);
    EXPECT_EQ(queue->due(60 * kSecond), nullptr) << "one call must not sort them all";
    for (std::size_t i = 0; i < timers.size(); i += 7) ASSERT_TRUE(queue->stop(timers[i]));
    ASSERT_TRUE(queue->valid());
    for (std::size_t i = 0; i < timers.size(); ++i) {
        if (i % 7 == 0) continue;
        Timer* timer = nullptr;
        while (timer == nullptr) timer = queue->due(60 * kSecond);
        ASSERT_EQ(timer, &timers[i]);
        queue->stop(*timer);
    }
    EXPECT_TRUE(queue->empty());
}

TEST(Queue, ForgetsAHastenedTimerThatIsStoppedAndFreed) {
    const auto queue = std::make_unique<Queue>();
    Timer kept;
    auto freed = std::make_unique<Timer>();
    for (const Nanos when : {60 * kSecond, kSecond}) {
        ASSERT_TRUE(queue->arm(*freed, when, 0));
        ASSERT_TRUE(queue->arm(kept, when + 1, 0));
    }
    ASSERT_TRUE(queue->stop(*freed));
    freed.reset();
    EXPECT_EQ(queue->due(kSecond), nullptr);
    EXPECT_EQ(queue->due(kSecond + 1), &kept);
}

TEST(Queue, ClearMakesEveryTimerIdle) {
    const auto queue = std::make_unique<Queue>();
    std::vector<Timer> timers(100);
    Nanos when = 0;
    for (Timer& timer : timers) ASSERT_TRUE(queue->arm(timer, when += kMillisecond, 50 * kMillisecond));
    int seen = 0;
    queue->clear([&](const Timer& timer) { seen += timer.pending() ? 0 : 1; });
    EXPECT_EQ(seen, 100);
    EXPECT_EQ(queue->next_wake(), kNever);
    EXPECT_TRUE(queue->valid());
}

TEST(Timer, KeepsItsPhaseAndCountsMissedTicks) {
    const Timer ticker{.when = 100, .period = 10};
    EXPECT_EQ(ticker.ticks_missed(109), 0);
    EXPECT_EQ(ticker.ticks_missed(130), 3);
    EXPECT_EQ(ticker.next_tick(3), 140);
    EXPECT_EQ((Timer{.when = 100, .period = kNever - 1}.next_tick(0)), kNever);
}

TEST(Time, SecondsSaturate) {
    EXPECT_EQ(from_seconds(0.07), 70 * kMillisecond);
    EXPECT_EQ(from_seconds(1e-12), 1);
    EXPECT_EQ(from_seconds(-5), 0);
    EXPECT_EQ(from_seconds(9.3e9), kNever);
    EXPECT_EQ(from_seconds(to_seconds(kNever)), kNever);
}

}  // namespace
}  // namespace chime
