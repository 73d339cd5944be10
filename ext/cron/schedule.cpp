#include "ext/cron/schedule.hpp"

#include "ext/cron/dates.hpp"
#include "src/cron/parser.hpp"

namespace chime::ext {
namespace {

bool refuse(const cron::Problem& problem) {
    zend_argument_value_error(1, "%s", problem.c_str());
    return false;
}

}  // namespace

bool ZonedSchedule::assign(zend_string* text, zend_object* timezone) {
    *this = {};
    cron::Parsed parsed;
    cron::Problem problem;
    if (!cron::parse({ZSTR_VAL(text), ZSTR_LEN(text)}, parsed, problem)) return refuse(problem);
    if (!require_date_classes()) return false;

    if (parsed.zone.empty()) {
        zone_ = timezone != nullptr ? copy_zone(timezone) : default_zone();
        if (zone_ == nullptr) return false;
    } else if (zone_ = zone_named(parsed.zone); zone_ == nullptr) {
        problem.say("has an unknown time zone ", cron::Quoted{parsed.zone});
        return refuse(problem);
    }
    schedule_ = parsed.schedule;
    text_ = zend_string_copy(text);

    // Only a job that follows real time loses runs to clock changes, and no zone has a change in every month.
    const bool may_vanish = !schedule_.fixed_time && schedule_.months != cron::Schedule::kAllMonths;
    if (!may_vanish || next(platform::wall_now() / kSecond)) return true;
    release();
    problem.say("can never match: a clock change skips its hour field on every one of its days");
    return refuse(problem);
}

void ZonedSchedule::release() {
    if (text_ == nullptr) return;
    zend_string_release(text_);
    OBJ_RELEASE(zone_);
    *this = {};
}

std::optional<std::int64_t> ZonedSchedule::next(std::int64_t after) const {
    PhpZone zone(zone_);
    const std::optional<std::int64_t> found = schedule_.next(after, zone);
    zone.release();
    return found;
}

bool ZonedSchedule::next_date(std::int64_t after, std::int64_t microseconds, zval* result) const {
    constexpr std::int64_t kPerSecond = kSecond / kMicrosecond;
    PhpZone zone(zone_);
    // A date's fraction is never negative, so a later whole second is later than the date.
    const std::optional<std::int64_t> found = schedule_.next(after, zone);
    if (found && every() != 0) {
        const std::int64_t sum = microseconds + (every() - 1) / kMicrosecond + 1;
        zone.make_date(after + sum / kPerSecond, sum % kPerSecond, result);
    } else if (found) {
        zone.make_date(*found, 0, result);
    }
    zone.release();
    return found.has_value();
}

}  // namespace chime::ext
