// The processor's tick counter, which costs a fraction of a clock reading. It tells only that little time has passed.
#pragma once

#include <cstdint>

#include "src/platform/time.hpp"

#if defined(_M_X64)
#include <intrin.h>
#endif

namespace chime::platform {

// kBriefTicks never take longer than kBriefTime, which leaves room for a counter as slow as 800 MHz and for a reading
// that the processor takes out of order. Where there is no counter, nothing is brief.
#if defined(__x86_64__) || defined(_M_X64)
inline constexpr std::uint64_t kBriefTicks = 2048;
inline constexpr Nanos kBriefTime = 3 * kMicrosecond;
#ifdef _MSC_VER
inline std::uint64_t ticks() { return __rdtsc(); }
#else
inline std::uint64_t ticks() { return __builtin_ia32_rdtsc(); }
#endif
#else
inline constexpr std::uint64_t kBriefTicks = 0;
inline constexpr Nanos kBriefTime = 0;
inline std::uint64_t ticks() { return 0; }
#endif

}  // namespace chime::platform
