#include <gtest/gtest.h>

#include <vector>

#include "src/cron/parser.hpp"

namespace chime::cron {
namespace {

using Times = std::vector<Seconds>;

constexpr Seconds kHour = 3600;

Seconds at(int year, int month, int day, int hour = 0, int minute = 0, int second = 0) {
    const std::chrono::sys_days date{std::chrono::year{year} / month / day};
    return date.time_since_epoch().count() * kDay + hour * kHour + minute * 60 + second;
}

// UTC until the change.
class OneChange final : public Zone {
public:
    OneChange() = default;
    OneChange(Seconds change, Seconds shift) : change_(change), shift_(shift) {}
    [[nodiscard]] Seconds offset(Seconds time) const override { return time < change_ ? 0 : shift_; }

private:
    Seconds change_ = 0;
    Seconds shift_ = 0;
};

void expect_runs(std::string_view text, Seconds after, const Times& expected, const OneChange& zone = {}) {
    Parsed parsed;
    Problem problem;
    ASSERT_TRUE(parse(text, parsed, problem)) << problem.c_str();
    Times found;
    while (const std::optional<Seconds> due = parsed.schedule.next(after, zone)) {
        found.push_back(after = *due);
        if (found.size() >= expected.size()) break;
    }
    EXPECT_EQ(found, expected) << text;
}

TEST(CronSearch, CarriesIntoTheNextYear) {
    expect_runs("*/30 59 23 31 12 *", at(2024, 12, 31, 23, 59),
                {at(2024, 12, 31, 23, 59, 30), at(2025, 12, 31, 23, 59)});
    expect_runs("0 12 * * *", at(1969, 12, 30, 12), {at(1969, 12, 31, 12), at(1970, 1, 1, 12)});
}

TEST(CronSearch, RareDays) {
    expect_runs("0 0 29 2 *", at(2095, 1, 1), {at(2096, 2, 29), at(2104, 2, 29)});
    expect_runs("0 0 * 2 SUN#5", at(2061, 1, 1), {at(2088, 2, 29), at(2128, 2, 29)});
    expect_runs("0 0 L-28 2 *", at(2025, 1, 1), {at(2028, 2, 1)});
}

TEST(CronSearch, EndsOfMonths) {
    expect_runs("0 0 L,L-2 * *", at(2024, 2, 1), {at(2024, 2, 27), at(2024, 2, 29), at(2024, 3, 29)});
    expect_runs("0 0 LW * *", at(2024, 3, 1), {at(2024, 3, 29), at(2024, 4, 30)});
    expect_runs("0 0 * * 4L", at(2024, 2, 1), {at(2024, 2, 29), at(2024, 3, 28)});
}

TEST(CronSearch, NearestWorkdayStaysInItsMonth) {
    expect_runs("0 0 1W * *", at(2024, 5, 2), {at(2024, 6, 3), at(2024, 7, 1)});
    expect_runs("0 0 31W * *", at(2024, 2, 1), {at(2024, 3, 29), at(2024, 5, 31)});
    expect_runs("0 0 15W 6,9 *", at(2024, 1, 1), {at(2024, 6, 14), at(2024, 9, 16)});
}

TEST(CronSearch, EitherDayFieldMatches) {
    expect_runs("0 0 10 * FRI", at(2024, 9, 1), {at(2024, 9, 6), at(2024, 9, 10), at(2024, 9, 13)});
    expect_runs("0 0 */20 * FRI", at(2024, 9, 14), {at(2024, 9, 20), at(2024, 9, 21), at(2024, 9, 27)});
    expect_runs("0 0 30 2 MON", at(2024, 1, 1), {at(2024, 2, 5)});
}

TEST(CronSearch, SkippedTimes) {
    const Seconds change = at(2024, 3, 10, 2);
    const OneChange zone(change, kHour);
    expect_runs("* 15,45 2 * * *", change - kHour, {change, change + 23 * kHour + 900}, zone);
    expect_runs("0 2,3 * * *", change - 1, {change, change + 23 * kHour}, zone);
    expect_runs("30 2 10 3 *", at(2023, 4, 1), {change}, zone);
    expect_runs("*/30 2 * * *", change - kHour, {change + 23 * kHour}, zone);
}

TEST(CronSearch, RepeatedTimes) {
    const Seconds change = at(2024, 11, 3, 2);
    const OneChange zone(change, -kHour);
    expect_runs("30 1 * * *", change - kHour, {change - 1800, change + kDay + 1800}, zone);
    expect_runs("30 1 * * *", change + 60, {change + kDay + 1800}, zone);
    expect_runs("*/60 1 3 11 *", at(2024, 1, 1), {change - kHour, change, at(2025, 11, 3, 2)}, zone);
}

TEST(CronSearch, IntervalsRoundUp) {
    expect_runs("@every 1.5s", 10, {12, 14});
    expect_runs("@every 1m", 10, {70});
}

TEST(CronSearch, LimitsOfTime) {
    expect_runs("* * * * * *", kTimeLimit - 1, {kTimeLimit, kTimeLimit + 1});
    expect_runs("* * * * * *", -kTimeLimit, {1 - kTimeLimit});
    expect_runs("* * * * *", std::numeric_limits<Seconds>::max(), {});
    expect_runs("* * * * *", std::numeric_limits<Seconds>::min(), {});
}

}  // namespace
}  // namespace chime::cron
