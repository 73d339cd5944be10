// Waits that end on time. The system wakes a sleeper tens of microseconds late, so a Punctual learns by how much, asks
// to be woken that much sooner, and spins for what is left. One thread uses it.
#pragma once

#include <algorithm>

#include "src/platform/wait.hpp"

namespace chime {

class Punctual {
public:
    // Calls block(timeout) until it reports something or the monotonic clock has reached `deadline`.
    template <typename Block>
    platform::Wake wait_until(Nanos deadline, Block&& block) {
        Nanos now = platform::monotonic_now();
        // The spin is at most a sixteenth of the wait, so frequent timers cannot make it a busy loop.
        const Nanos lead = deadline == kNever ? 0 : std::clamp<Nanos>((deadline - now) / 16, 0, lead_);
        const Nanos target = deadline - lead;
        do {
            const platform::Wake wake = block(time_left(target, now));
            if (wake != platform::Wake::kElapsed) return wake;
            now = platform::monotonic_now();
        } while (now < target);
        if (lead == lead_) learn(now > deadline);
        while (now < deadline) now = platform::monotonic_now();
        return platform::Wake::kElapsed;
    }

private:
    static constexpr Nanos kSmallestStep = 2 * kMicrosecond;
    static constexpr Nanos kLongestLead = 300 * kMicrosecond;

    // It settles where a little over half of the wakes come before the deadline, in large steps at first.
    void learn(bool late) {
        if (!late) step_ = std::max(step_ / 2, kSmallestStep);
        lead_ = std::clamp<Nanos>(lead_ + (late ? step_ + step_ / 4 : -step_), kSmallestStep, kLongestLead);
    }

    Nanos lead_ = 20 * kMicrosecond;
    Nanos step_ = 32 * kMicrosecond;
};

}  // namespace chime
