#include "ext/deadlines/cancel.hpp"

#include "ext/deadlines/patience.hpp"
#include "ext/io/exchanges.hpp"

extern "C" {
#include "Zend/zend_builtin_functions.h"
}

namespace chime::ext {

zend_class_entry* cancelled_class = nullptr;
zend_class_entry* timeout_class = nullptr;

namespace {

// Even with no grace, the code gets far enough to enter its next finally block.
constexpr Nanos kShortestGrace = 100 * kMicrosecond;

// Calls visit(deadline) for each one that could cancel the running code, from the innermost outwards.
template <typename Visitor>
void for_each_exposed(const Thread& thread, Visitor visit) {
    for (Deadline* each = thread.deadlines.innermost; each != nullptr && each->kind == Deadline::kTimeout;
         each = each->outer) {
        if (!each->superseded && thread.in_scope(each->scope)) visit(*each);
    }
}

template <typename TimeOf>
Nanos earliest(const Thread& thread, TimeOf time_of) {
    Nanos first = kNever;
    for_each_exposed(thread, [&](const Deadline& deadline) { first = std::min(first, time_of(deadline)); });
    return first;
}

void schedule(Thread& thread) {
    thread.deadlines.wakeup.ring_at(earliest(thread, [](const Deadline& deadline) { return deadline.cancel_at; }));
}

// Each finally block of a deep recursion may add a Cancelled to the chain, so only the first gets a whole backtrace.
void init_with_short_trace(zval* exception) {
    constexpr int kFrames = 8;
    zval trace;
    zend_fetch_debug_backtrace(&trace, 0, EG(exception_ignore_args) ? DEBUG_BACKTRACE_IGNORE_ARGS : 0, kFrames);
    const char* file = zend_get_executed_filename();
    const std::uint32_t line = zend_get_executed_lineno();
    // With no frame PHP makes no trace, nor takes these writes for those of an assignment at which the frame stands.
    zend_execute_data* top = std::exchange(EG(current_execute_data), nullptr);
    object_init_ex(exception, cancelled_class);
    zend_object* object = Z_OBJ_P(exception);
    zend_update_property(zend_ce_error, object, ZEND_STRL("trace"), &trace);
    zend_update_property_string(zend_ce_error, object, ZEND_STRL("file"), file);
    zend_update_property_long(zend_ce_error, object, ZEND_STRL("line"), line);
    EG(current_execute_data) = top;
    zval_ptr_dtor(&trace);
}

zend_object* make_cancelled(bool again = false) {
    zval exception;
    if (again) {
        init_with_short_trace(&exception);
    } else {
        object_init_ex(&exception, cancelled_class);
    }
    zend_update_property_string(zend_ce_error, Z_OBJ(exception), ZEND_STRL("message"),
                                "The work was cancelled at its deadline");
    return Z_OBJ(exception);
}

void deliver(Thread& thread, Deadline& deadline, const Landing& landing, Nanos now) {
    zend_object* exception = make_cancelled(deadline.cancelled != nullptr);
    if (deadline.cancelled == nullptr) deadline.lateness = now - deadline.at;
    for (Deadline* each = thread.deadlines.innermost; each != deadline.outer; each = each->outer) {
        if (landing.spares(each->call)) {
            each->try_at = each->cancel_at;  // one that is due has its own turn next
            continue;
        }
        each->superseded = each != &deadline;
        if (each->cancelled != nullptr) continue;
        each->cancelled = exception;
        GC_ADDREF(exception);
    }
    deadline.landed = ++thread.sequence;
    deadline.patient_until = 0;
    const bool queued = landing.kind() == Landing::kAfterFinally;
    deadline.queued |= queued;
    queued ? doubt_exchanges(thread, deadline.began) : abandon_exchanges(thread, deadline.began);
    landing.deliver(exception, deadline.litter);
    // The backtrace of a deep stack can take longer than the grace, and the next delivery would then follow at once.
    deadline.try_at = deadline.cancel_at = later(thread.clock.now(), std::max(deadline.grace, kShortestGrace));
}

// Whether it has thrown.
bool cancel(Thread& thread, const Probe* probe) {
    const Nanos now = thread.clock.now();
    bool any_due = false;
    Deadline* outermost = nullptr;
    for_each_exposed(thread, [&](Deadline& deadline) {
        // With its timeout() on top, the work has returned.
        if (deadline.cancel_at > now || deadline.call == EG(current_execute_data)) return;
        any_due = true;
        if (!waits(deadline, now)) outermost = &deadline;
        put_off(deadline, now);
    });
    if (outermost == nullptr) {
        any_due ? thread.deadlines.wakeup.retry() : schedule(thread);
        return false;
    }
    Deadline& deadline = *outermost;
    const Landing landing = Landing::find(probe, spares_finally(deadline, now) ? deadline.call : nullptr);
    if (landing.kind() == Landing::kNotNow) {
        thread.deadlines.wakeup.retry();
    } else if (landing.kind() == Landing::kNotHere) {
        thread.deadlines.passing = EG(current_execute_data)->opline;
        thread.deadlines.wakeup.rattle();
    } else if (landing.kind() == Landing::kLookAgain) {
        thread.deadlines.probe = landing.probe();
        thread.deadlines.wakeup.ring_now();
    } else {
        deliver(thread, deadline, landing, now);
        schedule(thread);
    }
    return landing.kind() == Landing::kThrow;
}

// A client library reports the call that was cut with an exception of its own, on top of Cancelled, and the work might
// catch that one.
void keep_cancelled_on_top(Thread& thread) {
    zend_object** flying = exception_in_flight();
    if (flying != nullptr && (*flying)->ce != cancelled_class && !is_exit(*flying)) {
        zend_object* exception = make_cancelled();
        zend_exception_set_previous(exception, std::exchange(*flying, exception));
    }
    thread.deadlines.cut = flying != nullptr && !is_user_frame(EG(current_execute_data));
}

// It may also report it with a warning, which is no news.
void (*previous_error_hook)(int, zend_string*, std::uint32_t, zend_string*) = nullptr;

void on_error(int type, zend_string* file, std::uint32_t line, zend_string* message) {
    const Thread* thread = Thread::active();
    const bool noise = (type & (E_WARNING | E_NOTICE)) && thread != nullptr && thread->deadlines.cut && EG(exception);
    if (!noise) previous_error_hook(type, file, line, message);
}

}  // namespace

void install_deadline_hooks() { previous_error_hook = std::exchange(zend_error_cb, on_error); }

void remove_deadline_hooks() {
    if (zend_error_cb == on_error) zend_error_cb = previous_error_hook;
}

void resume_deadlines(Thread& thread) {
    const Nanos next = earliest(thread, [](const Deadline& deadline) { return deadline.cancel_at; });
    next <= thread.clock.now() ? thread.deadlines.wakeup.ring_now() : thread.deadlines.wakeup.ring_by(next);
}

Deadline* landed_since(const Thread& thread, std::uint64_t since) {
    Deadline* outermost = nullptr;
    for_each_exposed(thread, [&](Deadline& deadline) { outermost = deadline.landed > since ? &deadline : outermost; });
    return outermost;
}

void land_again(Thread& thread, Deadline& deadline, zend_object* thrown) {
    zval value;
    ZVAL_OBJ(&value, thrown);
    discard(&value, deadline.litter);
    deadline.cancel_at = deadline.try_at = 0;
    thread.deadlines.wakeup.ring_now();
}

Nanos next_cancellation(const Thread& thread) {
    return earliest(thread, [](const Deadline& deadline) { return deadline.try_at; });
}

bool any_put_off(const Thread& thread) {
    bool any = false;
    for_each_exposed(thread, [&](const Deadline& deadline) { any |= deadline.try_at != deadline.cancel_at; });
    return any;
}

Nanos next_cut(const Thread& thread) { return earliest(thread, end_of_patience); }

bool cancel_call(Thread& thread) {
    if (!cancel(thread, nullptr)) return false;
    thread.deadlines.cut = true;
    thread.deadlines.wakeup.ring_now();
    return true;
}

void cancel_interrupted(Thread& thread) {
    const Probe last = std::exchange(thread.deadlines.probe, {});  // it counts for the very next check only
    if (thread.deadlines.cut) keep_cancelled_on_top(thread);
    if (thread.deadlines.cut) {
        thread.deadlines.wakeup.ring_now();
    } else {
        cancel(thread, &last);
    }
}

}  // namespace chime::ext
