#include "src/cron/schedule.hpp"

#include <algorithm>
#include <bit>
#include <chrono>

namespace chime::cron {
namespace {

namespace chrono = std::chrono;

// The calendar repeats after 400 years, and a zone's rule for the future with it.
constexpr Seconds kCalendarCycle = 146097 * kDay;

constexpr int kNone = 64;

constexpr std::uint64_t bit(int index) { return std::uint64_t{1} << index; }

// The least member that is at least `from`, or kNone.
int first_from(std::uint64_t set, int from) { return std::countr_zero(set >> from << from); }

// All that a month's matching days depend on.
struct Month {
    int length;
    int first_weekday;

    [[nodiscard]] int weekday(int day) const { return (first_weekday + day - 1) % 7; }

    // It never leaves the month.
    [[nodiscard]] int nearest_workday(int day) const {
        if (weekday(day) == 6) return day == 1 ? 3 : day - 1;
        if (weekday(day) == 0) return day == length ? day - 2 : day + 1;
        return day;
    }
};

std::uint64_t matching_days(const Schedule& schedule, Month month) {
    std::uint64_t days = schedule.days;
    const bool by_weekday = (schedule.weekdays | schedule.nth_weekdays | schedule.last_weekdays) != 0;
    for (int day = 1; by_weekday && day <= 7; day++) {
        constexpr std::uint64_t kWeekly = bit(0) | bit(7) | bit(14) | bit(21) | bit(28);
        const int weekday = month.weekday(day);
        days |= (schedule.weekdays & bit(weekday) ? kWeekly : schedule.nth_weekdays >> weekday & kWeekly) << day;
        if (schedule.last_weekdays & bit(weekday)) days |= bit(day + (month.length - day) / 7 * 7);
    }
    for (std::uint32_t rest = schedule.days_before_last; rest != 0; rest &= rest - 1) {
        days |= bit(month.length) >> std::countr_zero(rest);
    }
    for (std::uint32_t rest = schedule.nearest_workdays; rest != 0; rest &= rest - 1) {
        if (const int day = std::countr_zero(rest); day <= month.length) days |= bit(month.nearest_workday(day));
    }
    if (schedule.last_workday) days |= bit(month.nearest_workday(month.length));
    return days & (bit(month.length + 1) - 2);
}

// It ends because the schedule has a day.
chrono::sys_days first_day_from(const Schedule& schedule, chrono::sys_days from) {
    const chrono::year_month_day date{from};
    int start = static_cast<int>(unsigned{date.day()});
    for (chrono::year_month month = date.year() / date.month();; month += chrono::months{1}, start = 1) {
        if (!(schedule.months >> unsigned{month.month()} & 1)) continue;
        const chrono::sys_days first{month / 1};
        const Month shape{static_cast<int>(unsigned{(month / chrono::last).day()}),
                          static_cast<int>(chrono::weekday{first}.c_encoding())};
        const int day = first_from(matching_days(schedule, shape), start);
        if (day != kNone) return first + chrono::days{day - 1};
    }
}

// Both count seconds since midnight.
std::optional<int> first_time_from(const Schedule& schedule, int from) {
    for (int hour = first_from(schedule.hours, from / 3600); hour != kNone;
         hour = first_from(schedule.hours, hour + 1)) {
        const int in_hour = std::max(from - hour * 3600, 0);
        for (int minute = first_from(schedule.minutes, in_hour / 60); minute != kNone;
             minute = first_from(schedule.minutes, minute + 1)) {
            const int second = first_from(schedule.seconds, std::max(in_hour - minute * 60, 0));
            if (second != kNone) return hour * 3600 + minute * 60 + second;
        }
    }
    return std::nullopt;
}

// The first local time from this one on that the fields match.
Seconds first_match_from(const Schedule& schedule, Seconds local) {
    for (auto day = chrono::floor<chrono::days>(chrono::sys_seconds{chrono::seconds{local}});; day += chrono::days{1}) {
        day = first_day_from(schedule, day);
        const Seconds midnight = day.time_since_epoch().count() * kDay;
        const auto time = first_time_from(schedule, static_cast<int>(std::max<Seconds>(local - midnight, 0)));
        if (time) return midnight + *time;
    }
}

// The first second of the new offset, given that `before` has the old one and `after` does not.
Seconds find_change(const Zone& zone, Seconds old_offset, Seconds before, Seconds after) {
    while (after - before > 1) {
        const Seconds middle = before + (after - before) / 2;
        (zone.offset(middle) == old_offset ? before : after) = middle;
    }
    return after;
}

// The first local time that the clock had neither shown nor skipped before `time`.
Seconds first_unseen(const Zone& zone, Seconds time, Seconds offset) {
    const Seconds earlier = time - Zone::kQuietTime;
    const Seconds old_offset = zone.offset(earlier);
    if (old_offset == offset) return time + offset;
    const Seconds change = find_change(zone, old_offset, earlier, time);
    return change == time ? change + old_offset : std::max(change + old_offset, time + offset);
}

}  // namespace

bool Schedule::has_a_day() const {
    // A longer month has every day of a shorter one, on some weekday, so leap years are enough.
    constexpr int kLongest[] = {0, 31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    for (int month = first_from(months, 1); month != kNone; month = first_from(months, month + 1)) {
        for (int weekday = 0; weekday < 7; weekday++) {
            if (matching_days(*this, {kLongest[month], weekday}) != 0) return true;
        }
    }
    return false;
}

std::optional<Seconds> Schedule::next(Seconds after, const Zone& zone) const {
    if (after < -kTimeLimit || after > kTimeLimit) return std::nullopt;
    if (every != 0) return after + (every - 1) / kSecond + 1;

    // No run lies between `after` and `time`. Each round supposes that the offset stays, then checks that it does.
    for (Seconds time = after + 1; time - after <= kCalendarCycle;) {
        const Seconds offset = zone.offset(time);
        const Seconds match = first_match_from(*this, fixed_time ? first_unseen(zone, time, offset) : time + offset);
        const Seconds due = std::max(time, match - offset);
        const Seconds checked = std::min(due, time + Zone::kQuietTime);
        if (checked != time && zone.offset(checked) != offset) {
            time = find_change(zone, offset, time, checked);
        } else if (checked == due) {
            return due;
        } else {
            time = std::max(checked, due - Zone::kQuietTime);  // no change on the way moves the match further
        }
    }
    return std::nullopt;
}

}  // namespace chime::cron
