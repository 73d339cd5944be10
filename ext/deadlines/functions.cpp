// timeout(), remaining() and critical().
#include "ext/arguments.hpp"
#include "ext/deadlines/cancel.hpp"
#include "ext/deadlines/patience.hpp"
#include "ext/engine/interrupted.hpp"
#include "ext/io/exchanges.hpp"
#include "ext/timers/dispatch.hpp"
#include "src/trace/trace.hpp"

using namespace chime;
using namespace chime::ext;

namespace {

void throw_timeout(Thread& thread, double seconds) {
    ++thread.stats.timed_out;
    zend_throw_exception_ex(timeout_class, 0, "The work did not finish within %.9G seconds", seconds);
}

// Runs the work, and releases it, with the deadline in force.
template <typename Cleanup>
CHIME_INLINE void run_work(Thread& thread, Deadline& deadline, Callable& work, zval* result, Cleanup&& cleanup) {
    thread.deadlines.push(deadline);
    with_cleanup([&] { work.call(result); },
                 [&] {
                     thread.deadlines.pop(deadline);
                     cleanup();
                 });
    work.release();
    if (Z_ISREF_P(result)) zend_unwrap_reference(result);
}

bool in_chain(zend_object* exception, const zend_object* wanted) {
    while (exception != wanted) {
        zval scratch;
        zval* previous = zend_read_property_ex(zend_get_exception_base(exception), exception,
                                               ZSTR_KNOWN(ZEND_STR_PREVIOUS), true, &scratch);
        ZVAL_DEREF(previous);
        if (Z_TYPE_P(previous) != IS_OBJECT) return false;
        exception = Z_OBJ_P(previous);
    }
    return true;
}

// Whatever became of Cancelled, the work's own timeout() reports it, and the ones inside pass it on.
CHIME_NOINLINE void end_cancelled_work(Thread& thread, Deadline& deadline, double seconds) {
    if (deadline.queued) abandon_exchanges(thread, deadline.began);
    if (deadline.litter != nullptr) zend_array_destroy(deadline.litter);
    if (is_exit(EG(exception))) {
        OBJ_RELEASE(deadline.cancelled);
        return;
    }
    if (EG(exception) == nullptr) {
        zend_throw_exception_internal(deadline.cancelled);
    } else if (in_chain(EG(exception), deadline.cancelled)) {
        OBJ_RELEASE(deadline.cancelled);  // zend_exception_set_previous() would leak it
    } else {
        zend_exception_set_previous(EG(exception), deadline.cancelled);
    }
    if (deadline.superseded) return;
    thread.deadlines.cut = false;
    if (trace::enabled()) {
        const Nanos took = thread.clock.frozen() ? 0 : thread.clock.now() - (deadline.at - deadline.limit);
        trace::record("timeout", "timed out", platform::monotonic_now() - took, deadline.lateness);
    }
    throw_timeout(thread, seconds);
}

}  // namespace

CHIME_FUNCTION(timeout) {
    double seconds = 0;
    zval* given = nullptr;
    double grace_seconds = 1;
    ZEND_PARSE_PARAMETERS_START(2, 3)
    Z_PARAM_DOUBLE(seconds)
    Z_PARAM_ZVAL(given)
    Z_PARAM_OPTIONAL
    Z_PARAM_DOUBLE(grace_seconds)
    ZEND_PARSE_PARAMETERS_END();

    const Nanos limit = duration_argument(seconds, 1);
    const Nanos grace = limit < 0 ? -1 : duration_argument(grace_seconds, 3);
    if (grace < 0) RETURN_THROWS();
    Thread& thread = Thread::current();
    Callable work;
    if (!thread.deadlines.wakeup.enable() || !work.assign(given, 2)) RETURN_THROWS();
    if (limit == 0) {
        work.release();
        throw_timeout(thread, seconds);
        RETURN_THROWS();
    }

    Deadline deadline(Deadline::kTimeout, thread.scope());
    deadline.began_in_plain_code = engine_allows_throw();
    deadline.began = thread.sequence;
    deadline.call = execute_data;
    deadline.limit = limit;
    deadline.grace = grace;
    deadline.at = deadline.cancel_at = deadline.try_at = later(thread.clock.start_of(limit), limit);
    thread.deadlines.wakeup.ring_by(deadline.at);
    run_work(thread, deadline, work, return_value, [] {});
    if (deadline.awaited != nullptr) stop_awaiting(deadline);
    if (deadline.cancelled != nullptr) end_cancelled_work(thread, deadline, seconds);
}

CHIME_FUNCTION(remaining) {
    ZEND_PARSE_PARAMETERS_NONE();
    const Thread& thread = Thread::current();
    const Deadline* first = nullptr;
    for (const Deadline* each = thread.deadlines.innermost; each != nullptr && each->kind != Deadline::kCallback;
         each = each->outer) {
        if (each->kind == Deadline::kTimeout && thread.in_scope(each->scope) &&
            (first == nullptr || each->at < first->at)) {
            first = each;
        }
    }
    if (first != nullptr) RETURN_DOUBLE(to_seconds(std::min(time_left(first->at, thread.clock.now()), first->limit)));
}

CHIME_FUNCTION(critical) {
    zval* given = nullptr;
    ZEND_PARSE_PARAMETERS_START(1, 1)
    Z_PARAM_ZVAL(given)
    ZEND_PARSE_PARAMETERS_END();

    Thread& thread = Thread::current();
    Callable work;
    if (!work.assign(given, 1)) RETURN_THROWS();
    Deadline shield(Deadline::kCritical, thread.scope());
    const auto count = [&](std::uint32_t change) {
        if (thread.in_scope(shield.scope)) thread.critical_depth += change;
        if (shield.scope == thread.worker_request.scope) thread.worker_request.critical_depth += change;
    };
    count(1);
    run_work(thread, shield, work, return_value, [&] {
        count(-1U);
        resume_callbacks(thread);
    });
    if (!thread.is_active()) return;
    if (!thread.lanes[kPreemptive].empty()) preempt(thread);
    if (thread.deadlines.any()) cancel_call(thread);
}
