// Chime's own waits: sleep(), run(), select() and Timer::wait().
#pragma once

#include "ext/timers/timer_object.hpp"

namespace chime::ext {

// Runs callbacks for as long as the condition holds, but not past `until`.
void wait_while(Thread& thread, Nanos until, bool (*condition)(const Thread&));

// Gives the time at which the timer was due, or null.
void wait_for_timer(TimerObject& self, zval* due);

}  // namespace chime::ext
