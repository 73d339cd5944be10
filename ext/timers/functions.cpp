// The functions that make timers and tell about this thread's.
#include <algorithm>

#include "ext/timers/watchdog.hpp"
#include "src/tls/thread_id.hpp"

using namespace chime;
using namespace chime::ext;

namespace {

CHIME_INLINE void start(Thread& thread, TimerObject& self, Nanos delay, bool repeats, const zend_execute_data* call) {
    (repeats ? self.timer.period : self.duration) = delay;
    self.arm(thread, delay, call);
}

CHIME_INLINE void start_with_callback(INTERNAL_FUNCTION_PARAMETERS, bool repeats) {
    double seconds = 0;
    zval* given = nullptr;
    bool preempt = true;
    ZEND_PARSE_PARAMETERS_START(2, 3)
    Z_PARAM_DOUBLE(seconds)
    Z_PARAM_ZVAL(given)
    Z_PARAM_OPTIONAL
    Z_PARAM_BOOL(preempt)
    ZEND_PARSE_PARAMETERS_END();

    const Nanos delay = duration_argument(seconds, 1, repeats);
    if (delay < 0) RETURN_THROWS();
    Thread& thread = Thread::current();
    TimerObject* self = TimerObject::create_with_callback(thread, given, preempt, return_value);
    if (self != nullptr) start(thread, *self, delay, repeats, execute_data);
}

void start_waitable(INTERNAL_FUNCTION_PARAMETERS, bool repeats) {
    double seconds = 0;
    ZEND_PARSE_PARAMETERS_START(1, 1)
    Z_PARAM_DOUBLE(seconds)
    ZEND_PARSE_PARAMETERS_END();

    const Nanos delay = duration_argument(seconds, 1, repeats);
    if (delay < 0) RETURN_THROWS();
    Thread& thread = Thread::current();
    TimerObject& self = TimerObject::create(thread, kWaitable);
    GC_ADD_FLAGS(&self.std, GC_NOT_COLLECTABLE);  // it refers to nothing
    RETVAL_OBJ(&self.std);
    start(thread, self, delay, repeats, execute_data);
}

}  // namespace

CHIME_FUNCTION(after) { start_with_callback(INTERNAL_FUNCTION_PARAM_PASSTHRU, false); }

CHIME_FUNCTION(every) { start_with_callback(INTERNAL_FUNCTION_PARAM_PASSTHRU, true); }

CHIME_FUNCTION(timer) { start_waitable(INTERNAL_FUNCTION_PARAM_PASSTHRU, false); }

CHIME_FUNCTION(ticker) { start_waitable(INTERNAL_FUNCTION_PARAM_PASSTHRU, true); }

CHIME_FUNCTION(now) {
    ZEND_PARSE_PARAMETERS_NONE();
    RETURN_DOUBLE(to_seconds(Thread::current().clock.now()));
}

CHIME_FUNCTION(thread_id) {
    ZEND_PARSE_PARAMETERS_NONE();
    RETURN_LONG(static_cast<zend_long>(tls::thread_id()));
}

CHIME_FUNCTION(timers) {
    ZEND_PARSE_PARAMETERS_NONE();
    Thread& thread = Thread::current();
    forget_fired_watchdogs(thread);
    const std::size_t count = thread.pending();

    struct Entry {
        Nanos when;
        Timer* timer;
    };
    auto* entries = static_cast<Entry*>(safe_emalloc(count, sizeof(Entry), 0));
    Entry* end = entries;
    for (const Queue& lane : thread.lanes) {
        lane.for_each([&](Timer& timer) {
            const bool cron = timer.flags & TimerObject::kCron;
            *end++ = {cron ? later(thread.clock.now(), TimerObject::of(timer).remaining(thread)) : timer.when, &timer};
        });
    }
    std::sort(entries, end, [](const Entry& a, const Entry& b) {
        return a.when != b.when ? a.when < b.when : a.timer->order < b.timer->order;
    });
    array_init_size(return_value, static_cast<std::uint32_t>(count));
    for (const Entry* entry = entries; entry != end; ++entry) {
        zend_object* object = &TimerObject::of(*entry->timer).std;
        GC_ADDREF(object);
        add_next_index_object(return_value, object);
    }
    efree(entries);
}
