#include "src/cron/parser.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace chime::cron {
namespace {

using Text = std::string_view;

// <cctype> would follow the locale.
constexpr auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
constexpr auto is_blank = [](char c) { return c == ' ' || c == '\t'; };
char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
bool is_letter(char c) { return to_lower(c) >= 'a' && to_lower(c) <= 'z'; }

// Whether the text is this lower-case word, in any case.
bool spells(Text text, Text word) {
    return std::equal(text.begin(), text.end(), word.begin(), word.end(),
                      [](char typed, char wanted) { return to_lower(typed) == wanted; });
}

// Each take function removes what it finds from the front of the text.
bool take(Text& text, Text word) {
    if (!spells(text.substr(0, word.size()), word)) return false;
    text.remove_prefix(word.size());
    return true;
}

bool take(Text& text, char wanted) {
    if (text.empty() || to_lower(text[0]) != wanted) return false;
    text.remove_prefix(1);
    return true;
}

template <typename Test>
Text take_while(Text& text, Test test) {
    std::size_t length = 0;
    while (length < text.size() && test(text[length])) length++;
    const Text taken{text.data(), length};
    text.remove_prefix(length);
    return taken;
}

// The blanks after it go too.
Text take_word(Text& text) {
    const Text word = take_while(text, [](char c) { return !is_blank(c); });
    take_while(text, is_blank);
    return word;
}

Text trim(Text text) {
    const auto is_padding = [](char c) { return is_blank(c) || c == '\r' || c == '\n'; };
    take_while(text, is_padding);
    while (!text.empty() && is_padding(text.back())) text.remove_suffix(1);
    return text;
}

// a * b + c, saturating at kNever. None is negative, and b is not zero.
std::int64_t multiply_add(std::int64_t a, std::int64_t b, std::int64_t c) {
    return a > kNever / b ? kNever : later(a * b, c);
}

std::int64_t to_number(Text digits) {
    std::int64_t number = 0;
    for (const char digit : digits) number = multiply_add(number, 10, digit - '0');
    return number;
}

constexpr Text kMonthNames[] = {"january", "february", "march",     "april",   "may",      "june",
                                "july",    "august",   "september", "october", "november", "december"};
constexpr Text kDayNames[] = {"sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"};

struct Field {
    Text name;
    std::uint64_t Schedule::*set;
    int low;
    int high;                       // where a star ends
    std::span<const Text> names{};  // of the values from `low` on

    [[nodiscard]] bool is_day() const { return set == &Schedule::days; }
    [[nodiscard]] bool is_weekday() const { return set == &Schedule::weekdays; }
};

enum Position { kSeconds, kMinutes, kHours, kDays, kMonths, kWeekdays, kFieldCount };

constexpr Field kFields[kFieldCount] = {
    {"second", &Schedule::seconds, 0, 59},
    {"minute", &Schedule::minutes, 0, 59},
    {"hour", &Schedule::hours, 0, 23},
    {"day-of-month", &Schedule::days, 1, 31},
    {"month", &Schedule::months, 1, 12, kMonthNames},
    {"weekday", &Schedule::weekdays, 0, 6, kDayNames},
};

// Adds one field's list to a schedule.
class FieldReader {
public:
    FieldReader(const Field& field, Text text, Schedule& schedule, Problem& problem)
        : field_(field), text_(text), rest_(text), schedule_(schedule), problem_(problem) {}

    bool read() {
        do {
            if (!item()) return false;
        } while (take(rest_, ','));
        return rest_.empty() || unexpected("a comma");
    }

private:
    bool item() {
        if (take(rest_, '*')) return range(field_.low, field_.high);
        if (take(rest_, '?')) return fail("? stands alone, in the day-of-month or weekday field");
        if (field_.is_day() && take(rest_, 'l')) return last_day();

        int first = 0;
        if (!value(first)) return false;
        if (field_.is_day() && take(rest_, 'w')) return add(schedule_.nearest_workdays, first);
        if (field_.is_weekday() && take(rest_, 'l')) return add(schedule_.last_weekdays, first % 7);
        if (field_.is_weekday() && take(rest_, '#')) {
            int week = 0;
            return number(week, "the week ", 1, 5) && add(schedule_.nth_weekdays, 7 * (week - 1) + first % 7);
        }
        if (!take(rest_, '-')) return range(first, rest_.starts_with('/') ? std::max(first, field_.high) : first);

        int last = 0;
        if (!value(last)) return false;
        if (field_.is_weekday() && last < first) {  // Sunday is at both ends of the week
            if (first == 7) {
                first = 0;
            } else if (last == 0) {
                last = 7;
            }
        }
        if (last < first) return fail("the range ", first, "-", last, " runs backwards; write it as two");
        return range(first, last);
    }

    bool last_day() {
        if (take(rest_, 'w')) return schedule_.last_workday = true;
        int before = 0;
        return (!take(rest_, '-') || number(before, "the offset ", 0, 30)) && add(schedule_.days_before_last, before);
    }

    bool range(int first, int last) {
        int step = 1;
        if (take(rest_, '/') && !number(step, "the step ", 1, field_.high - field_.low + 1)) return false;
        std::uint64_t set = std::uint64_t{1} << first;
        for (; step <= last - first; step *= 2) set |= set << step;  // each round doubles the members
        set &= (std::uint64_t{2} << last) - 1;
        schedule_.*field_.set |= field_.is_weekday() ? (set | set >> 7) & 0x7f : set;
        return true;
    }

    bool value(int& result) {
        if (field_.names.empty() || rest_.empty() || !is_letter(rest_[0])) {
            return number(result, "", field_.low, field_.is_weekday() ? 7 : field_.high);
        }
        Text ahead = rest_;
        const Text typed = take_while(ahead, is_letter);
        Text word = typed;
        if (field_.is_weekday() && spells(word, "l")) return fail("L follows a weekday, as in 5L or FRIL");
        if (field_.is_weekday() && to_lower(word.back()) == 'l') word.remove_suffix(1);
        result = field_.low;
        for (const Text name : field_.names) {
            if (word.size() >= 3 && spells(word, name.substr(0, word.size()))) {
                rest_.remove_prefix(word.size());
                return true;
            }
            result++;
        }
        return fail(Quoted{typed}, " is not the name of a ", field_.name);
    }

    bool number(int& result, Text role, int low, int high) {
        const Text digits = take_while(rest_, is_digit);
        if (digits.empty()) return unexpected("a number");
        const std::int64_t found = to_number(digits);
        if (found < low || found > high) {
            return fail(role, digits.substr(0, 20), digits.size() > 20 ? "..." : "", " is not within ", low, "-", high);
        }
        result = static_cast<int>(found);
        return true;
    }

    template <typename Set>
    static bool add(Set& set, int member) {
        set |= Set{1} << member;
        return true;
    }

    bool unexpected(Text wanted) {
        return rest_.empty() ? fail("expected ", wanted, " at the end")
                             : fail("expected ", wanted, " at ", Quoted{rest_});
    }

    template <typename... Parts>
    bool fail(const Parts&... cause) {
        return problem_.say("has a bad ", field_.name, " field ", Quoted{text_}, ": ", cause...);
    }

    const Field& field_;
    Text text_;
    Text rest_;
    Schedule& schedule_;
    Problem& problem_;
};

bool parse_fields(Text text, Schedule& schedule, Problem& problem) {
    Text words[kFieldCount];
    int count = 0;
    for (Text rest = text; !rest.empty(); count++) words[count % kFieldCount] = take_word(rest);
    if (count == kFieldCount - 1) {
        std::shift_right(words, words + kFieldCount, 1);
        words[kSeconds] = "0";
    } else if (count != kFieldCount) {
        return problem.say("must have 5 fields, or 6 with seconds first, but ", Quoted{text}, " has ", count);
    }

    // The days are the union of two fields, so one that restricts nothing must add nothing.
    for (const Position position : {kDays, kWeekdays}) {
        if (words[position] == "*" || words[position] == "?") words[position] = {};
    }
    if (words[kDays].empty() && words[kWeekdays].empty()) words[kDays] = "*";

    for (int at = 0; at < kFieldCount; at++) {
        if (!words[at].empty() && !FieldReader(kFields[at], words[at], schedule, problem).read()) return false;
    }
    schedule.fixed_time = !words[kMinutes].starts_with('*') && !words[kHours].starts_with('*');
    return schedule.has_a_day() || problem.say("can never match: the day-of-month field ", Quoted{words[kDays]},
                                               " names no day of the month field ", Quoted{words[kMonths]});
}

// Zero if there is none.
Nanos take_unit(Text& text) {
    constexpr std::pair<Text, Nanos> kUnits[] = {
        {"h", 3600 * kSecond}, {"m", 60 * kSecond},         {"s", kSecond}, {"ms", kMillisecond},
        {"us", kMicrosecond},  {"\xC2\xB5s", kMicrosecond}, {"ns", 1}};
    const Text word = take_while(text, [](char c) { return !is_digit(c) && !is_blank(c) && c != '.'; });
    for (const auto& [name, length] : kUnits) {
        if (spells(word, name)) return length;
    }
    return 0;
}

bool parse_interval(Text text, Nanos& total, Problem& problem) {
    const auto fail = [&](Text cause) { return problem.say("has a bad @every interval ", Quoted{text}, ": ", cause); };
    Text rest = text;
    do {
        const Text whole = take_while(rest, is_digit);
        const Text fraction = take(rest, '.') ? take_while(rest, is_digit) : Text{};
        const Nanos unit = take_unit(rest);
        if (unit == 0 || (whole.empty() && fraction.empty())) {
            return fail("expected numbers with the units h, m, s, ms, us or ns, as in 1h30m");
        }
        Nanos part = 0;
        for (std::size_t at = fraction.size(); at-- > 0;) part = (part + (fraction[at] - '0') * unit) / 10;
        total = later(total, multiply_add(to_number(whole), unit, part));
        take_while(rest, is_blank);
    } while (!rest.empty());
    if (total == kNever) return fail("it is longer than 292 years");
    return total > 0 || fail("it must be greater than 0");
}

bool parse_shorthand(Text text, Schedule& schedule, Problem& problem) {
    constexpr std::pair<Text, Text> kShorthands[] = {
        {"@hourly", "0 * * * *"},  {"@daily", "0 0 * * *"},  {"@midnight", "0 0 * * *"}, {"@weekly", "0 0 * * 0"},
        {"@monthly", "0 0 1 * *"}, {"@yearly", "0 0 1 1 *"}, {"@annually", "0 0 1 1 *"}};
    const Text word = take_word(text);
    if (spells(word, "@every")) return parse_interval(text, schedule.every, problem);
    for (const auto& [name, fields] : kShorthands) {
        if (!spells(word, name)) continue;
        if (!text.empty()) return problem.say("must end after ", name, ", but ", Quoted{text}, " follows");
        return parse_fields(fields, schedule, problem);
    }
    return problem.say("has an unknown shorthand ", Quoted{word},
                       ": expected @hourly, @daily, @weekly, @monthly, @yearly or @every");
}

}  // namespace

bool parse(Text text, Parsed& parsed, Problem& problem) {
    parsed = {};
    if (text.size() > kLongestText) return problem.say("must not be longer than ", int{kLongestText}, " bytes");
    text = trim(text);
    if (take(text, "cron_tz=") || take(text, "tz=")) {
        parsed.zone = take_word(text);
        if (parsed.zone.empty()) return problem.say("has a bad time zone prefix: expected a name right after the =");
    }
    return text.starts_with('@') ? parse_shorthand(text, parsed.schedule, problem)
                                 : parse_fields(text, parsed.schedule, problem);
}

}  // namespace chime::cron
