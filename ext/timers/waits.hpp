// Chime's own waits: sleep(), run(), select() and Timer::wait().
#pragma once

#include "ext/timers/timer_object.hpp"

namespace chime::ext {

// Gives the time at which the timer was due, or null.
void wait_for_timer(TimerObject& self, zval* due);

}  // namespace chime::ext
