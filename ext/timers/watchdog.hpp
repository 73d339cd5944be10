// The native timer behind a Timer that watchdog() made. The Timer's own place in a queue only lists it as pending.
#pragma once

#include "ext/timers/timer_object.hpp"

namespace chime::ext {

// Each returns whether it prevented a firing. A delay of -1 is the last one again.
bool reset_watchdog(Thread& thread, TimerObject& self, Nanos delay, const zend_execute_data* call);
bool stop_watchdog(TimerObject& self);

void free_watchdog(TimerObject& self);

// Stops listing the watchdogs that have fired.
void forget_fired_watchdogs(Thread& thread);

}  // namespace chime::ext
