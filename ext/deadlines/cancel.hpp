// Throwing Cancelled into work whose deadline has passed.
#pragma once

#include "ext/thread.hpp"

namespace chime::ext {

extern zend_class_entry* cancelled_class;
extern zend_class_entry* timeout_class;

void install_deadline_hooks();
void remove_deadline_hooks();

// Sets the wakeup for a fiber that goes on running.
void resume_deadlines(Thread& thread);

// The deadline of the running code that has thrown since the thread's `sequence` was `since`, or null.
Deadline* landed_since(const Thread& thread, std::uint64_t since);

// Takes over what came of that throw, and makes the deadline due at once.
void land_again(Thread& thread, Deadline& deadline, zend_object* thrown);

// Whether a deadline is due and has not landed. A wait then calls cancel_call() before it blocks.
bool any_put_off(const Thread& thread);

// When a wait should next call cancel_call().
Nanos next_cancellation(const Thread& thread);

// The same for a call that has to be told in advance when to give up.
Nanos next_cut(const Thread& thread);

// From inside a function: whether it has thrown. Either way, the wakeup is set for what comes next.
bool cancel_call(Thread& thread);

// The same from the interrupt hook.
void cancel_interrupted(Thread& thread);

}  // namespace chime::ext
