// One thread's time. It follows the monotonic clock until it is frozen, and then moves only when it is told to.
// It never goes back, so after a freeze it runs at a fixed distance from the monotonic clock.
#pragma once

#include <algorithm>

#include "src/platform/time.hpp"

namespace chime {

class Clock {
public:
    [[nodiscard]] Nanos now() const { return frozen_ ? offset_ : platform::monotonic_now() + offset_; }
    [[nodiscard]] bool frozen() const { return frozen_; }

    void freeze() {
        offset_ = now();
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
    Nanos offset_ = 0;  // frozen, it is the time itself
    bool frozen_ = false;
};

}  // namespace chime
