// A timer as people see it: in var_dump(), and in a trace.
#pragma once

#include "ext/timers/timer_object.hpp"

namespace chime::ext {

HashTable* describe_timer(zend_object* object, int* is_temporary);

void trace_callback(const Callable& callback, Nanos began, Nanos lateness);

}  // namespace chime::ext
