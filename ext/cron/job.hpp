// The schedule behind a Timer that cron() made. Timers run on the monotonic clock and a schedule on the wall clock, so
// the timer wakes every second to compare the two.
#pragma once

#include "ext/timers/timer_object.hpp"

namespace chime::ext {

// Arms the timer for the schedule's next run.
void start_job(Thread& thread, TimerObject& self, const zend_execute_data* call);

// For a timer that has come due: false if the run has not, and the timer only looks again later.
// Otherwise as TimerObject::consume().
bool consume_job(Thread& thread, TimerObject& self);

// After the wall clock has been swapped for another: each pending job goes to its next run, and none catches up.
void restart_jobs(Thread& thread);

Nanos time_to_run(const Thread& thread, const Job& job);
zend_long missed_runs(const Job& job);
const zend_string* schedule_text(const Job& job);
void free_job(Job* job);

}  // namespace chime::ext
