// One thread's time. It follows the monotonic clock until it is frozen, and then moves only when it is told to.
// It never goes back, so after a freeze it runs at a fixed distance from the monotonic clock.
#pragma once

#include <algorithm>

#include "src/platform/compiler.hpp"
#include "src/platform/ticks.hpp"

namespace chime {

class Clock {
public:
    [[nodiscard]] Nanos now() const { return frozen_ ? offset_ : platform::monotonic_now() + offset_; }
    [[nodiscard]] bool frozen() const { return frozen_; }

    // Whether now() >= time. While that is a second away or more, the answer costs no precise reading.
    [[nodiscard]] bool has_reached(Nanos time) const {
        return (frozen_ || time - kSecond <= platform::coarse_now() + offset_) && time <= now();
    }

    // The time from which a delay counts. It is now(), unless that would put it ahead of a delay that was rounded up.
    [[nodiscard]] Nanos exact_start_of(Nanos delay) const {
        return frozen_ || delay < kLongDelay ? now() : std::max(now(), rounded_up_ + offset_);
    }

    // The same, but for a long delay it is rounded up by a few microseconds, which lets a burst of calls share one
    // reading of the clock. Nothing is early.
    [[nodiscard]] CHIME_INLINE Nanos start_of(Nanos delay) {
        if (frozen_ || delay < kLongDelay) return now();
        const std::uint64_t ticks = platform::ticks();
        if (ticks - read_at_ticks_ >= platform::kBriefTicks) {
            read_at_ticks_ = ticks;
            rounded_up_ = platform::monotonic_now() + platform::kBriefTime;
        }
        return rounded_up_ + offset_;
    }

    // When a wait that begins now is over.
    [[nodiscard]] Nanos end_of(Nanos delay) const { return later(exact_start_of(delay), delay); }

    // Since the Unix epoch.
    [[nodiscard]] Nanos wall_now() const {
        return frozen_ ? later(wall_at_freeze_, offset_ - frozen_at_) : platform::wall_now();
    }

    // How far it is ahead of the monotonic clock. Only while it is not frozen.
    [[nodiscard]] Nanos offset() const { return offset_; }

    // Stops at the next multiple of `grain`, which the wall clock then shows as `wall`.
    void freeze(Nanos wall = 0, Nanos grain = 1) {
        frozen_at_ = offset_ = (now() + grain - 1) / grain * grain;
        wall_at_freeze_ = wall;
        frozen_ = true;
    }

    // Only while frozen.
    void advance_to(Nanos time) { offset_ = std::max(offset_, time); }

    void thaw() {
        if (frozen_) offset_ -= platform::monotonic_now();
        frozen_ = false;
    }

    // When `time` comes on the monotonic clock. Frozen, it has either come already or never will.
    [[nodiscard]] Nanos to_monotonic(Nanos time) const {
        if (frozen_) return time <= offset_ ? 0 : kNever;
        if (time == kNever) return kNever;
        return offset_ < 0 ? later(time, -offset_) : std::max<Nanos>(0, time - offset_);
    }

private:
    static constexpr Nanos kLongDelay = 10 * kMillisecond;

    Nanos offset_ = 0;  // frozen, it is the time itself
    bool frozen_ = false;
    std::uint64_t read_at_ticks_ = 0;
    Nanos rounded_up_ = 0;
    Nanos frozen_at_ = 0;
    Nanos wall_at_freeze_ = 0;
};

}  // namespace chime
