#include "src/cron/parser.hpp"

#include <gtest/gtest.h>

#include <string>
#include <utility>

namespace chime::cron {
namespace {

using Pair = std::pair<std::string, std::string>;

Parsed accepted(std::string_view text) {
    Parsed parsed;
    Problem problem;
    EXPECT_TRUE(parse(text, parsed, problem)) << text << ' ' << problem.c_str();
    return parsed;
}

std::string refusal(std::string_view text) {
    Parsed parsed;
    Problem problem;
    EXPECT_FALSE(parse(text, parsed, problem)) << text;
    return problem.c_str();
}

TEST(CronParser, FieldsBecomeSets) {
    const Schedule expected{.seconds = 0b10,
                            .minutes = 0b10101,
                            .hours = 0b1001,
                            .months = 0b1100,
                            .days = 0b10,
                            .weekdays = 0b1000001,
                            .fixed_time = true};
    EXPECT_EQ(accepted("1 0-4/2 3,0 1 2-3 6-7").schedule, expected);
}

TEST(CronParser, SpellingsOfOneSchedule) {
    for (const auto& [text, plain] : std::initializer_list<Pair>{
             {"0 5 4 * * *", "5 4 * * *"},
             {" \t05  04\t*\t \t* * \r\n", "5 4 * * *"},
             {"5 4 ? * ?", "5 4 * * *"},
             {"0-59/59 10 * * *", "0,59 10 * * *"},
             {"10/20 1-9/4 * */5 *", "10,30,50 1,5,9 * 1,6,11 *"},
             {"0 0 * jan-MAR,July,Sept wed,Thurs", "0 0 * 1,2,3,7,9 3,4"},
             {"0 0 * * 7", "0 0 * * 0"},
             {"0 0 * * FRI-SUN", "0 0 * * 0,5,6"},
             {"0 0 * * 7-2", "0 0 * * 0,1,2"},
             {"0 0 * * SUN-SUN", "0 0 * * 0"},
             {"0 0 * * 1/2", "0 0 * * 1,3,5"},
             {"0 0 l,lw,3w * fril,sun#2", "0 0 L-0,LW,3W * 5L,7#2"},
             {"@HOURLY", "0 * * * *"},
             {"@daily\n", "0 0 * * *"},
             {"@midnight", "0 0 * * *"},
             {"@weekly", "0 0 * * SUN"},
             {"@monthly", "0 0 1 * *"},
             {"@yearly", "0 0 1 1 *"},
             {"@annually", "0 0 1 1 *"},
         }) {
        EXPECT_EQ(accepted(text).schedule, accepted(plain).schedule) << text;
    }
}

TEST(CronParser, Intervals) {
    EXPECT_EQ(accepted("@every 1h30m").schedule.every, 5400 * kSecond);
    EXPECT_EQ(accepted("@Every\t1H 30M\r\n").schedule.every, 5400 * kSecond);
    EXPECT_EQ(accepted("@every 1.5h").schedule.every, 5400 * kSecond);
    EXPECT_EQ(accepted("@every .25s3ms2us1\xC2\xB5s4ns").schedule.every, 253'003'004);
    EXPECT_EQ(accepted("@every 0.99999999999999999999999s").schedule.every, kSecond - 1);
}

TEST(CronParser, ZonePrefix) {
    EXPECT_EQ(accepted("CRON_TZ=Asia/Tokyo 0 0 * * *").zone, "Asia/Tokyo");
    EXPECT_EQ(accepted(" tz=+05:30\t@daily").zone, "+05:30");
    EXPECT_EQ(accepted("@daily").zone, "");
}

TEST(CronParser, LengthLimit) {
    accepted("@daily" + std::string(kLongestText - 6, ' '));
    EXPECT_EQ(refusal("@daily" + std::string(kLongestText - 5, ' ')), "must not be longer than 1024 bytes");
}

TEST(CronParser, RefusalsNameTheFieldAndTheCause) {
    for (const auto& [text, message] : std::initializer_list<Pair>{
             {"", R"(must have 5 fields, or 6 with seconds first, but "" has 0)"},
             {"* * * * * * *", R"("* * * * * * *" has 7)"},
             {"60 * * * * *", R"(second field "60": 60 is not within 0-59)"},
             {"4294967297 * * * *", R"(minute field "4294967297": 4294967297 is not within 0-59)"},
             {"* 1,24 * * *", R"(hour field "1,24": 24 is not within 0-23)"},
             {"* * 0 * *", R"(day-of-month field "0": 0 is not within 1-31)"},
             {"* * * 13 *", R"(month field "13": 13 is not within 1-12)"},
             {"* * * * 8", R"(weekday field "8": 8 is not within 0-7)"},
             {"*/0 * * * *", "the step 0 is not within 1-60"},
             {"*/90 * * * *", "the step 90 is not within 1-60"},
             {"* 22-2 * * *", "the range 22-2 runs backwards"},
             {"1, * * * *", "expected a number at the end"},
             {"1,,2 * * * *", R"(expected a number at ",2")"},
             {"-1 * * * *", R"(expected a number at "-1")"},
             {"1.5 * * * *", R"(expected a comma at ".5")"},
             {"*-5 * * * *", R"(expected a comma at "-5")"},
             {"? * * * *", "? stands alone"},
             {"* * ?,1 * *", "? stands alone"},
             {"* * * MON *", R"("MON" is not the name of a month)"},
             {"* * * * MO", R"("MO" is not the name of a weekday)"},
             {"* * * * L", "L follows a weekday"},
             {"* * * * 5#6", "the week 6 is not within 1-5"},
             {"* * L-31 * *", "the offset 31 is not within 0-30"},
             {"* * 1-5W * *", R"(expected a comma at "W")"},
             {"0 0 30 2 *", R"(can never match: the day-of-month field "30" names no day of the month field "2")"},
             {"0 0 31W 4,6 ?", "can never match"},
             {"0 0 L-29 FEB *", "can never match"},
             {"@reboot", R"(unknown shorthand "@reboot")"},
             {"@daily 5", R"(must end after @daily, but "5" follows)"},
             {"@every", "expected numbers with the units"},
             {"@every 5", "expected numbers with the units"},
             {"@every 1d", "expected numbers with the units"},
             {"@every -1s", "expected numbers with the units"},
             {"@every 0s", "must be greater than 0"},
             {"@every 99999999999999999999h", "longer than 292 years"},
             {"TZ= @daily", "expected a name right after the ="},
             {"TZ=0", "has 0"},
             {"5\n* * * * *", R"(minute field "5\x0A*")"},
             {std::string("* * * * \x1b\"\xff") + '\0', R"(weekday field "\x1B\x22\xFF\x00")"},
             {"* * * * " + std::string(900, '\x01'), R"(\x01"...: expected a number at "\x01)"},
         }) {
        EXPECT_PRED_FORMAT2(testing::IsSubstring, message, refusal(text));
    }
}

}  // namespace
}  // namespace chime::cron
