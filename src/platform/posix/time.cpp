#include "src/platform/time.hpp"

#include <ctime>

namespace chime::platform {

// The same clock as PHP's hrtime(). On macOS, CLOCK_MONOTONIC counts only whole microseconds.
#ifdef __APPLE__
constexpr clockid_t kClock = CLOCK_UPTIME_RAW;
const char* clock_name() { return "CLOCK_UPTIME_RAW"; }
#else
constexpr clockid_t kClock = CLOCK_MONOTONIC;
const char* clock_name() { return "CLOCK_MONOTONIC"; }
#endif

Nanos monotonic_now() {
    timespec time;
    clock_gettime(kClock, &time);
    return time.tv_sec * kSecond + time.tv_nsec;
}

}  // namespace chime::platform
