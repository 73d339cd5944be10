#include "ext/timers/dispatch.hpp"

#include "ext/cron/job.hpp"
#include "ext/deadlines/cancel.hpp"
#include "ext/engine/interrupted.hpp"
#include "ext/engine/unwind.hpp"
#include "ext/io/exchanges.hpp"
#include "ext/timers/describe.hpp"
#include "ext/worker.hpp"
#include "src/trace/trace.hpp"

namespace chime::ext {
namespace {

// The interrupted code's turn is as long as the callbacks' was, within these bounds. The lower one lets the hook
// return before the monitor rings again.
constexpr Nanos kShortestTurn = 20 * kMicrosecond;
constexpr Nanos kLongestTurn = 10 * kMillisecond;

// Null also when a queue has more sorting to do.
CHIME_INLINE Timer* first_due(Thread& thread, bool own_wait, Nanos now) {
    Timer* first = nullptr;
    for (const Lane lane : {kPreemptive, kCooperative}) {
        Queue& queue = thread.lanes[lane];
        if (queue.earliest() > now || (lane == kCooperative && !own_wait)) continue;
        if (Timer* timer = queue.due(now)) {
            if (first == nullptr || timer->before(*first)) first = timer;
        } else if (queue.earliest() <= now) {
            if (queue.out_of_memory()) TimerObject::fail_for_memory();
            return nullptr;
        }
    }
    return first;
}

void call_error_handler(Thread& thread, TimerObject& self) {
    // What a request's handler arms is the request's, whoever's timer has failed.
    if (has_request_handler(thread)) thread.worker_request.timer_flags = TimerObject::kOfRequest;
    zval arguments[2];
    ZVAL_OBJ(&arguments[0], std::exchange(EG(exception), nullptr));
    ZVAL_OBJ(&arguments[1], &self.std);
    ErrorHandler handler = thread.error_handler.copy();  // it may replace itself
    const zend_function& function = handler.callable.function();
    const bool takes_both = function.type != ZEND_INTERNAL_FUNCTION || function.common.num_args > 1;
    handler.callable.call(nullptr, takes_both ? 2 : 1, arguments);
    handler.release();
    zval_ptr_dtor(&arguments[0]);
}

void report(Thread& thread, TimerObject& self) {
    if (!is_exit(EG(exception)) && thread.error_handler.callable) call_error_handler(thread, self);
}

CHIME_INLINE void fire(Thread& thread, TimerObject& self, Nanos now) {
    const Nanos due = self.timer.when;
    if (!(self.timer.flags & TimerObject::kCron)) [[likely]] {
        self.consume(thread, now);
    } else if (!consume_job(thread, self)) {
        return;
    }
    self.timer.flags |= TimerObject::kFired;
    thread.stats.worst_lateness = std::max(thread.stats.worst_lateness, now - due);
    // What a callback arms belongs where its own timer does.
    thread.worker_request.timer_flags = self.timer.flags & TimerObject::kOfRequest;
    const Nanos began = trace::enabled() ? platform::monotonic_now() : 0;
    const Nanos lateness = began != 0 ? thread.clock.now() - due : 0;
    zval argument;
    ZVAL_OBJ(&argument, &self.std);
    self.callback.call(nullptr, self.callback.function().common.required_num_args > 0 ? 1 : 0, &argument);
    if (began != 0) trace_callback(self.callback, began, lateness);
    // What the callback captured goes first, so that a destructor's exception still has a timer to be reported with.
    if (GC_REFCOUNT(&self.std) == 1 && EG(exception) == nullptr && !(GC_FLAGS(&self.std) & IS_OBJ_WEAKLY_REFERENCED)) {
        self.callback.release();
    }
    if (EG(exception) != nullptr) [[unlikely]] {
        report(thread, self);
    }
    OBJ_RELEASE(&self.std);
}

// As PHP does with an exception that reaches the top of a script.
void end_with_exception(Thread& thread) {
    if (!is_exit(EG(exception)) && !Z_ISUNDEF(EG(user_exception_handler))) zend_user_exception_handler();
    if (EG(exception) != nullptr) zend_exception_error(EG(exception), E_ERROR);
    cancel_timers(thread);
    if (EG(exception) != nullptr) zend_exception_error(EG(exception), E_ERROR);
}

// False if a callback ended the script.
bool run_batch(Thread& thread, Timer* timer, bool own_wait, Nanos now, Nanos stop_at) {
    // A timer that a callback arms waits for the next batch, even when it is due at once.
    const std::uint64_t last_order = thread.sequence;
    Nanos latest = now;
    while (timer != nullptr && timer->order <= last_order) {
        fire(thread, TimerObject::of(*timer), latest);
        if (EG(exception) != nullptr) [[unlikely]] {
            end_with_exception(thread);
            return false;
        }
        if (!thread.is_active()) break;  // it forked
        timer = first_due(thread, own_wait, now);
        if (timer != nullptr && (stop_at != kNever || timer->period != 0)) latest = thread.clock.now();
        if (latest > stop_at) break;
    }
    return true;
}

}  // namespace

Nanos next_callback(Thread& thread, bool own_wait) {
    const Nanos preemptive = thread.lanes[kPreemptive].next_wake();
    if (own_wait) return std::min(preemptive, thread.lanes[kCooperative].next_wake());
    return std::max(preemptive, thread.quiet_until);
}

void run_callbacks(Thread& thread, bool own_wait, Nanos now, Nanos stop_at) {
    if (!own_wait && now < thread.quiet_until) return;
    if (Timer* first = first_due(thread, own_wait, now)) {
        if (!own_wait) stop_at = std::min(stop_at, now + kLongestTurn);
        Interrupted interrupted;
        interrupted.suspend();
        hide_unread_replies(thread);
        Deadline screen(Deadline::kCallback);
        thread.deadlines.push(screen);
        const bool cut = std::exchange(thread.deadlines.cut, false);
        thread.in_callback = true;
        volatile bool returned = false;
        volatile bool goes_on = false;
        with_cleanup(
            [&] {
                goes_on = run_batch(thread, first, own_wait, now, stop_at);
                returned = true;
            },
            [&] {
                thread.in_callback = false;
                thread.worker_request.timer_flags = thread.worker_request.scope != 0 ? TimerObject::kOfRequest : 0;
                thread.deadlines.cut = cut;
                thread.deadlines.pop(screen);
                // The wakeup may have rung for one of these while they were hidden.
                if (thread.deadlines.innermost != nullptr) thread.deadlines.wakeup.ring_now();
                reveal_unread_replies(thread);
                returned ? interrupted.resume() : Interrupted::abandon();
                // The script may outlive the longjmp: that is how ext-parallel cancels a task.
                if (!returned) resume_callbacks(thread);
            });
        if (!goes_on) {
            abandon_exchanges(thread, 0);
            exit_script();
        }
    }
    if (own_wait || thread.clock.frozen()) return;
    const Nanos end = thread.clock.now();
    if (thread.lanes[kPreemptive].earliest() <= end) {
        thread.quiet_until = end + std::clamp(end - now, kShortestTurn, kLongestTurn);
    }
}

void preempt(Thread& thread) {
    if (thread.holds_callbacks()) return thread.wakeup.hold();
    const Nanos now = thread.clock.now();
    if (next_callback(thread, false) <= now) {
        if (!engine_allows_callbacks()) {
            thread.wakeup.retry();
            return;
        }
        thread.wakeup.hold();
        run_callbacks(thread, false, now, next_cancellation(thread));
    }
    schedule_callbacks(thread);
}

}  // namespace chime::ext

using namespace chime;
using namespace chime::ext;

CHIME_FUNCTION(on_error) {
    zval* given = nullptr;
    ZEND_PARSE_PARAMETERS_START(1, 1)
    Z_PARAM_ZVAL(given)
    ZEND_PARSE_PARAMETERS_END();

    ErrorHandler handler;
    if (Z_TYPE_P(given) != IS_NULL) {
        if (!handler.callable.assign(given, 1)) RETURN_THROWS();
        ZVAL_COPY(&handler.given, given);
    }
    std::swap(handler, Thread::current().error_handler);
    if (handler.callable) RETVAL_COPY(&handler.given);
    handler.release();
}
