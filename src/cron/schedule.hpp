// A parsed cron schedule, and the search for its next run. Nothing here allocates, throws or has a destructor.
#pragma once

#include <cstdint>
#include <optional>

#include "src/platform/time.hpp"

namespace chime::cron {

// Since the Unix epoch. A local time is counted as though its zone were UTC.
using Seconds = std::int64_t;

inline constexpr Seconds kDay = 86400;

// A search starts within this distance of the epoch, about 28,000 years, so that it stays within std::chrono's years.
inline constexpr Seconds kTimeLimit = 900'000'000'000;

// The search finds a clock change by comparing offsets, so it relies on two facts about zones: the offset changes at
// most once in kQuietTime, and no two of a zone's offsets differ by that much.
class Zone {
public:
    static constexpr Seconds kQuietTime = 2 * kDay;

    // Local time minus UTC.
    [[nodiscard]] virtual Seconds offset(Seconds time) const = 0;

protected:
    ~Zone() = default;
};

// Bit n of a set stands for the value n. Sunday is weekday 0.
struct Schedule {
    static constexpr std::uint64_t kAllMonths = 0x1ffe;

    Nanos every = 0;  // the interval of @every, which has no sets
    std::uint64_t seconds = 0;
    std::uint64_t minutes = 0;
    std::uint64_t hours = 0;
    std::uint64_t months = 0;

    // A day matches if any of these has it.
    std::uint64_t days = 0;
    std::uint64_t weekdays = 0;
    std::uint64_t nth_weekdays = 0;      // w#n is bit 7(n - 1) + w
    std::uint32_t days_before_last = 0;  // L-n
    std::uint32_t nearest_workdays = 0;  // nW
    std::uint8_t last_weekdays = 0;      // wL
    bool last_workday = false;           // LW

    // Neither the hour nor the minute starts with a star, so a clock change neither drops nor repeats a run.
    bool fixed_time = false;

    // Whether any of its months ever has one of its days.
    [[nodiscard]] bool has_a_day() const;

    // The first run that is strictly later. None if `after` is past kTimeLimit, or if clock changes skip every run.
    // An interval is rounded up to whole seconds.
    [[nodiscard]] std::optional<Seconds> next(Seconds after, const Zone& zone) const;

    bool operator==(const Schedule&) const = default;
};

}  // namespace chime::cron
