#include "ext/interrupt.hpp"

#include "ext/deadlines/cancel.hpp"
#include "ext/engine/interrupted.hpp"
#include "ext/engine/other_hooks.hpp"
#include "ext/io/blocked.hpp"
#include "ext/timers/dispatch.hpp"
#include "src/timer/scheduler.hpp"

namespace chime::ext {
namespace {

void (*previous_hook)(zend_execute_data*) = nullptr;

bool any_alarm_has_rung() {
    const Scheduler* scheduler = Scheduler::peek();
    const Thread* thread = Thread::active();
    return (scheduler != nullptr && scheduler->has_rung()) ||
           (thread != nullptr && (thread->wakeup.has_rung() || thread->deadlines.wakeup.has_rung()));
}

// An alarm that has rung does not ring again, so the interrupt is raised anew for code that runs before Chime's turn: a
// signal's handler, or a script that outlives a longjmp from a hook, which is how ext-parallel cancels a task.
CHIME_NOINLINE void call_other_hooks(zend_execute_data* frame) {
    const volatile std::uint64_t began = Thread::active() != nullptr ? Thread::active()->sequence : 0;
    OtherHooks hooks;
    hooks.enter(frame);
    if (hooks.signalled() && any_alarm_has_rung()) raise_interrupt();
    zend_try { previous_hook(frame); }
    zend_catch {
        hooks.abandon();
        if (any_alarm_has_rung()) raise_interrupt();
        zend_bailout();
    }
    zend_end_try();
    // Out of a hook, a cancellation would be thrown at whatever instruction the frame stands.
    Thread* thread = hooks.threw() ? Thread::active() : nullptr;
    if (Deadline* deadline = thread != nullptr ? landed_since(*thread, began) : nullptr) {
        land_again(*thread, *deadline, hooks.take_thrown());
    }
    hooks.leave();
}

// A callback runs neither inside the call that armed it, nor before the Timer that the call returned is stored.
// PHP 8.4 checks for interrupts with the call's frame still on top, and 8.2 at the next instruction.
void attend_to_timers(Thread& thread, const zend_execute_data* frame) {
    const zend_op* site = thread.arming_site;
    if (is_user_frame(frame)) {
        if (frame->opline - 1 == site) {
            thread.arming_site = nullptr;  // or a jump to that instruction could put the timers off for good
            return thread.wakeup.retry();
        }
    } else if (frame != nullptr && is_user_frame(frame->prev_execute_data) &&
               frame->prev_execute_data->opline == site) {
        return thread.wakeup.ring_now();
    }
    // An error handler that has just returned is put back before the next check.
    thread.second_look = !thread.second_look && error_handler_is_unset() && engine_allows_callbacks();
    if (thread.second_look) return thread.wakeup.ring_now();
    preempt(thread);
}

// The others go first, since some of them drop their work when an exception is pending.
void on_interrupt(zend_execute_data* frame) {
    if (previous_hook != nullptr) call_other_hooks(frame);
    if (Scheduler* scheduler = Scheduler::peek()) scheduler->answer_alarm();
    if (Thread* thread = Thread::active()) {
        if (thread->wakeup.answer()) attend_to_timers(*thread, frame);
        if (!Blocked::free_closed(*thread) && !is_user_frame(frame)) raise_interrupt();
        Deadlines& deadlines = thread->deadlines;
        deadlines.probe.hook_return = CHIME_RETURN_ADDRESS();
        const bool passed = deadlines.wakeup.rattling() && frame != nullptr && frame->opline != deadlines.passing;
        if (deadlines.wakeup.answer() || passed) {
            cancel_interrupted(*thread);
        } else if (deadlines.wakeup.rattling()) {
            deadlines.wakeup.let_pass();
        }
    }
    forget_stale_throw(frame);
}

}  // namespace

void install_interrupt_hook() { previous_hook = std::exchange(zend_interrupt_function, on_interrupt); }

void remove_interrupt_hook() {
    if (zend_interrupt_function == on_interrupt) zend_interrupt_function = previous_hook;
}

}  // namespace chime::ext
