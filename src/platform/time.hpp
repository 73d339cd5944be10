// Time as a count of nanoseconds, and the system's two clocks.
#pragma once

#include <chrono>
#include <cstdint>
#include <limits>

namespace chime {

using Nanos = std::int64_t;

inline constexpr Nanos kMicrosecond = 1000;
inline constexpr Nanos kMillisecond = 1000 * kMicrosecond;
inline constexpr Nanos kSecond = 1000 * kMillisecond;
inline constexpr Nanos kNever = std::numeric_limits<Nanos>::max();

// `time` plus `delay`, saturating at kNever. Neither is negative.
constexpr Nanos later(Nanos time, Nanos delay) { return delay > kNever - time ? kNever : time + delay; }

// Zero once `time` has passed, and kNever for kNever.
constexpr Nanos time_left(Nanos time, Nanos now) { return time == kNever ? kNever : time > now ? time - now : 0; }

// Whether it is at least a nanosecond, and fits.
constexpr bool is_plain_delay(double seconds) { return seconds >= 1e-9 && seconds < 9.2e9; }

// Zero for a delay of zero or less, kNever for a huge one, and at least 1 for any other. NaN gives zero.
constexpr Nanos from_seconds(double seconds) {
    if (is_plain_delay(seconds))
        return static_cast<Nanos>(seconds * 1e9 + 0.5);  // NOLINT(bugprone-incorrect-roundings)
    return seconds > 1 ? kNever : static_cast<Nanos>(seconds > 0);
}

constexpr double to_seconds(Nanos time) {
    return time == kNever ? std::numeric_limits<double>::infinity() : static_cast<double>(time) / 1e9;
}

namespace platform {

Nanos monotonic_now();
// The same as of the system's last tick, which is quicker to read where there is such a thing.
Nanos coarse_now();
const char* clock_name();

// Since the Unix epoch.
inline Nanos wall_now() {
    return std::chrono::duration_cast<std::chrono::nanoseconds>(std::chrono::system_clock::now().time_since_epoch())
        .count();
}

}  // namespace platform
}  // namespace chime
