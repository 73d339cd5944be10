#include "ext/timers/timer_object.hpp"

#include <span>

#include "ext/cron/job.hpp"
#include "ext/timers/describe.hpp"
#include "ext/timers/timer_iterator.hpp"
#include "ext/timers/waits.hpp"
#include "ext/timers/watchdog.hpp"

namespace chime::ext {

zend_class_entry* timer_class = nullptr;

namespace {

void free_timer(zend_object* object) {
    TimerObject& self = TimerObject::of(object);
    if (self.timer.pending()) Thread::peek()->lanes[self.lane()].stop(self.timer);
    if (self.lane() == kWatchdog) free_watchdog(self);
    if (self.timer.flags & TimerObject::kCron) free_job(self.job);
    self.callback.release();
    // It has no declared properties, so there is nothing else for this to do.
    if (object->properties != nullptr || (GC_FLAGS(object) & IS_OBJ_WEAKLY_REFERENCED)) zend_object_std_dtor(object);
}

HashTable* timer_children(zend_object* object, zval** children, int* count) {
    zend_get_gc_buffer* buffer = zend_get_gc_buffer_create();
    if (zend_object* held = TimerObject::of(object).callback.object()) zend_get_gc_buffer_add_obj(buffer, held);
    zend_get_gc_buffer_use(buffer, children, count);
    return nullptr;
}

}  // namespace

Nanos TimerObject::remaining(const Thread& thread) const {
    if (timer.flags & kCron) return time_to_run(thread, *job);
    const Nanos left = time_left(timer.when, thread.clock.now());
    // Never more than was asked for, though the start was rounded up.
    return left == kNever || lane() == kWatchdog ? left : std::min(left, timer.period != 0 ? timer.period : duration);
}

zend_long TimerObject::missed_ticks() const {
    if (timer.flags & kCron) return missed_runs(*job);
    return timer.period != 0 ? missed : 0;
}

void TimerObject::fail_for_memory() { zend_error_noreturn(E_ERROR, "Chime is out of memory for pending timers"); }

void set_up_timer_class(zend_class_entry* registered) {
    timer_class = registered;
    zend_object_handlers& handlers = set_up_class<TimerObject>(registered, free_timer);
    handlers.get_gc = timer_children;
    handlers.get_debug_info = describe_timer;
    timer_class->create_object = [](zend_class_entry* /*type*/) { return &TimerObject::create(kWaitable).std; };
    timer_class->get_iterator = make_timer_iterator;
}

void cancel_timers(Thread& thread, std::uint16_t flags) {
    // Releasing one may run a destructor that uses timers, so all leave their queues first.
    for (Queue& lane : thread.lanes) {
        const std::uint32_t first = thread.cancelled.size();
        lane.for_each([&](Timer& timer) {
            if ((timer.flags & flags) != flags) return;
            if (!thread.cancelled.reserve()) TimerObject::fail_for_memory();
            thread.cancelled.push(&timer);
        });
        if (thread.cancelled.size() - first == lane.size()) lane.forget();
        for (Timer* timer : std::span(thread.cancelled.begin() + first, thread.cancelled.end())) {
            TimerObject& self = TimerObject::of(*timer);
            if (!lane.empty()) lane.stop(*timer);
            timer->place = Timer::kIdle;
            if (self.lane() == kWatchdog) stop_watchdog(self);
            self.lane() == kWaitable ? static_cast<void>(GC_ADDREF(&self.std)) : self.let_go();
        }
    }
    while (!thread.cancelled.empty()) {
        TimerObject& self = TimerObject::of(*thread.cancelled.back());
        thread.cancelled.truncate(thread.cancelled.size() - 1);
        OBJ_RELEASE(&self.std);
    }
}

}  // namespace chime::ext

using namespace chime;
using namespace chime::ext;

CHIME_METHOD(Timer, __construct) { zend_throw_error(nullptr, "A Chime\\Timer comes from functions such as after()"); }

CHIME_METHOD(Timer, stop) {
    ZEND_PARSE_PARAMETERS_NONE();
    TimerObject& self = TimerObject::of(Z_OBJ_P(ZEND_THIS));
    const bool was_pending = self.stop(Thread::current());
    RETURN_BOOL(self.lane() == kWatchdog ? stop_watchdog(self) : was_pending);
}

CHIME_METHOD(Timer, reset) {
    double seconds = 0;
    bool again = true;
    ZEND_PARSE_PARAMETERS_START(0, 1)
    Z_PARAM_OPTIONAL
    Z_PARAM_DOUBLE_OR_NULL(seconds, again)
    ZEND_PARSE_PARAMETERS_END();

    Thread& thread = Thread::current();
    TimerObject& self = TimerObject::of(Z_OBJ_P(ZEND_THIS));
    // Between a worker's requests, there is none for it to end with.
    if (thread.worker_request.scope == 0) self.timer.flags &= ~TimerObject::kOfRequest;
    if (self.lane() == kWatchdog) [[unlikely]] {
        const Nanos delay = again ? -1 : duration_argument(seconds, 1);
        if (EG(exception) == nullptr) RETVAL_BOOL(reset_watchdog(thread, self, delay, execute_data));
        return;
    }
    if (self.lane() == kPreemptive && !thread.wakeup.enable()) RETURN_THROWS();
    RETVAL_BOOL(self.timer.pending());
    if (self.timer.flags & TimerObject::kCron) [[unlikely]] {
        again ? start_job(thread, self, execute_data) : zend_argument_value_error(1, "must be null for a cron job");
        return;
    }
    Nanos& last = self.last_duration();
    const Nanos delay = again ? last : duration_argument(seconds, 1, self.timer.period != 0);
    if (delay < 0) RETURN_THROWS();
    last = delay;
    self.arm(thread, delay, execute_data);
}

CHIME_METHOD(Timer, wait) {
    ZEND_PARSE_PARAMETERS_NONE();
    wait_for_timer(TimerObject::of(Z_OBJ_P(ZEND_THIS)), return_value);
}

CHIME_METHOD(Timer, isPending) {
    ZEND_PARSE_PARAMETERS_NONE();
    forget_fired_watchdogs(Thread::current());
    RETURN_BOOL(TimerObject::of(Z_OBJ_P(ZEND_THIS)).timer.pending());
}

CHIME_METHOD(Timer, remaining) {
    ZEND_PARSE_PARAMETERS_NONE();
    Thread& thread = Thread::current();
    forget_fired_watchdogs(thread);
    const TimerObject& self = TimerObject::of(Z_OBJ_P(ZEND_THIS));
    if (self.timer.pending()) RETURN_DOUBLE(to_seconds(self.remaining(thread)));
}

CHIME_METHOD(Timer, missed) {
    ZEND_PARSE_PARAMETERS_NONE();
    RETURN_LONG(TimerObject::of(Z_OBJ_P(ZEND_THIS)).missed_ticks());
}

CHIME_METHOD(Timer, getIterator) {
    ZEND_PARSE_PARAMETERS_NONE();
    zend_create_internal_iterator_zval(return_value, ZEND_THIS);
}
