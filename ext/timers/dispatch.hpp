// Running the callbacks that are due.
#pragma once

#include "ext/thread.hpp"

namespace chime::ext {

// When a callback next wants the thread. `own_wait` says that it stands in one of Chime's own waits.
Nanos next_callback(Thread& thread, bool own_wait);

// Runs one batch: the callbacks due at `now`, or as many as begin before `stop_at`. The caller has checked that
// callbacks may run, and holds the wakeup. If one ends the script, so does this.
void run_callbacks(Thread& thread, bool own_wait, Nanos now, Nanos stop_at);

// Gives the wakeup its next time. While callbacks are held so is the wakeup, and their holder calls resume_callbacks().
inline void schedule_callbacks(Thread& thread) {
    thread.holds_callbacks() ? thread.wakeup.hold() : thread.wakeup.ring_at(next_callback(thread, false));
}

inline void resume_callbacks(Thread& thread) {
    if (thread.wakeup.held()) schedule_callbacks(thread);
}

// Interrupts the running code for the callbacks that are due, if it can bear that now, and schedules the rest.
void preempt(Thread& thread);

}  // namespace chime::ext
