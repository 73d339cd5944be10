#include "src/platform/time.hpp"

#include <ctime>

namespace chime::platform {

// The same clock as PHP's hrtime(). On macOS, CLOCK_MONOTONIC counts only whole microseconds.
#ifdef __APPLE__
constexpr clockid_t kClock = CLOCK_UPTIME_RAW;
constexpr clockid_t kCoarseClock = kClock;  // CLOCK_UPTIME_RAW_APPROX moves only at a context switch
const char* clock_name() { return "CLOCK_UPTIME_RAW"; }
#else
constexpr clockid_t kClock = CLOCK_MONOTONIC;
constexpr clockid_t kCoarseClock = CLOCK_MONOTONIC_COARSE;
const char* clock_name() { return "CLOCK_MONOTONIC"; }
#endif

namespace {

Nanos read_clock(clockid_t clock) {
    timespec time;
    clock_gettime(clock, &time);
    return time.tv_sec * kSecond + time.tv_nsec;
}

}  // namespace

Nanos monotonic_now() { return read_clock(kClock); }

Nanos coarse_now() { return read_clock(kCoarseClock); }

}  // namespace chime::platform
