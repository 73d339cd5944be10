// Chime\Cron: a schedule to ask for its runs.
#pragma once

#include "ext/engine/php.hpp"

namespace chime::ext {

// ZonedSchedule works only after this.
void set_up_cron_class(zend_class_entry* registered);

}  // namespace chime::ext
