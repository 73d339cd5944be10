// PHP's dates and time zones. PHP does not export its date library, so these go through the built-in classes' methods.
// None runs user code: the objects are Chime's own, never a subclass's.
#pragma once

#include <optional>
#include <string_view>

#include "ext/engine/php.hpp"
#include "src/cron/schedule.hpp"

extern "C" {
#include "ext/date/php_date.h"
}

namespace chime::ext {

void find_date_methods();

// False, with an Error, if the classes are disabled. Nothing below may be used then.
[[nodiscard]] bool require_date_classes();

// Each gives a new DateTimeZone, or null with an exception.
zend_object* default_zone();
zend_object* copy_zone(zend_object* zone);

// A new DateTimeZone, or null, with no exception, if PHP does not know the name.
zend_object* zone_named(std::string_view name);

// A view of a DateTimeZone from the functions above. Whoever makes one calls release().
class PhpZone final : public cron::Zone {
public:
    explicit PhpZone(zend_object* zone);
    void release() { OBJ_RELEASE(&moment_->std); }

    [[nodiscard]] cron::Seconds offset(cron::Seconds time) const override;

    // Makes a DateTimeImmutable in this zone.
    void make_date(cron::Seconds time, std::int64_t microseconds, zval* result) const;

private:
    zend_object* zone_;
    php_date_obj* moment_;  // a DateTimeImmutable, of which the methods read only the timestamp
    mutable std::optional<cron::Seconds> constant_offset_;  // once asked for, if the zone has no transitions
};

}  // namespace chime::ext
