// The part of a timer that a Queue orders. Its user embeds it, and it must not move while it is pending.
#pragma once

#include <cstdint>

#include "src/platform/time.hpp"

namespace chime {

struct Timer {
    static constexpr std::uint16_t kIdle = 0xffff;
    static constexpr std::uint16_t kInHeap = 0xfffe;

    Nanos when = 0;
    Nanos period = 0;             // zero unless it repeats
    std::uint64_t order = 0;      // breaks ties: the lower fires first
    std::uint32_t index = 0;      // in the heap or in its bucket
    std::uint16_t place = kIdle;  // or kInHeap, or the number of a wheel bucket
    std::uint16_t flags = 0;      // the user's

    [[nodiscard]] bool pending() const { return place != kIdle; }

    [[nodiscard]] bool before(const Timer& other) const {
        return when != other.when ? when < other.when : order < other.order;
    }

    // For a repeating timer that is due: how many later ticks are due as well, and will be skipped.
    [[nodiscard]] Nanos ticks_missed(Nanos now) const { return now - when < period ? 0 : (now - when) / period; }

    // The tick after those, on the same phase.
    [[nodiscard]] Nanos next_tick(Nanos missed) const { return later(when + missed * period, period); }
};

}  // namespace chime
