// A cron schedule together with its time zone.
#pragma once

#include <optional>

#include "ext/engine/php.hpp"
#include "src/cron/schedule.hpp"

namespace chime::ext {

// A plain value: whoever assigns one calls release(), within the same request. Zeroed memory is an empty one.
// No method runs user code, and it holds nothing that the cycle collector needs to see.
class ZonedSchedule {
public:
    // False, with a ValueError on argument 1, or an Error if the DateTimeZone is unusable; nothing is held then.
    // It overwrites without releasing. A prefix in the text wins over `timezone`, which may be null.
    [[nodiscard]] bool assign(zend_string* text, zend_object* timezone);
    void release();

    // The interval of @every, else 0.
    [[nodiscard]] Nanos every() const { return schedule_.every; }

    // The first run that is strictly later, in Unix seconds. It works while an exception is pending.
    [[nodiscard]] std::optional<std::int64_t> next(std::int64_t after) const;

    // Makes a DateTimeImmutable of the first run after a date. Unlike next(), it keeps an interval's microseconds.
    [[nodiscard]] bool next_date(std::int64_t after, std::int64_t microseconds, zval* result) const;

    // Both are null while it is empty.
    [[nodiscard]] const zend_string* text() const { return text_; }
    [[nodiscard]] zend_object* zone() const { return zone_; }

private:
    cron::Schedule schedule_;
    zend_string* text_ = nullptr;
    zend_object* zone_ = nullptr;  // a DateTimeZone that user code never sees, and so cannot construct again
};

}  // namespace chime::ext
