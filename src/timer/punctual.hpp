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
        // These steps settle where two wakes in three come before the deadline.
        if (lead == lead_)
            lead_ = std::clamp<Nanos>(lead_ + (now > deadline ? 2 * kStep : -kStep), kStep, kLongestLead);
        while (now < deadline) now = platform::monotonic_now();
        return platform::Wake::kElapsed;
    }

private:
    static constexpr Nanos kStep = kMicrosecond;
    static constexpr Nanos kLongestLead = 150 * kMicrosecond;

    Nanos lead_ = 20 * kMicrosecond;
};

}  // namespace chime
