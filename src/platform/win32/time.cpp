#include "src/platform/time.hpp"

#include <windows.h>

namespace chime::platform {

const char* clock_name() { return "QueryPerformanceCounter"; }

Nanos monotonic_now() {
    LARGE_INTEGER rate;
    LARGE_INTEGER ticks;
    QueryPerformanceFrequency(&rate);
    QueryPerformanceCounter(&ticks);
    return ticks.QuadPart / rate.QuadPart * kSecond + ticks.QuadPart % rate.QuadPart * kSecond / rate.QuadPart;
}

Nanos coarse_now() { return monotonic_now(); }

}  // namespace chime::platform
