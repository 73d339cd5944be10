#include "ext/fake_clock.hpp"

#include "ext/arguments.hpp"
#include "ext/cron/job.hpp"
#include "ext/timers/dispatch.hpp"
#include "ext/timers/waits.hpp"

extern "C" {
#include "ext/date/php_date.h"
}

namespace chime::ext {
namespace {

// Nanoseconds run out in 2262, so a fake clock starts before 2100 and moves at most a century.
constexpr std::int64_t kLatestStart = 4102444800;
constexpr Nanos kFurthest = kSecond * 86400 * 36525;

zend_class_entry* fake_clock_class = nullptr;
zend_object_handlers handlers;

// What was set for one kind of time has to be set again for the other.
void reschedule(Thread& thread) {
    thread.quiet_until = 0;
    restart_jobs(thread);
    schedule_callbacks(thread);
    thread.deadlines.wakeup.ring_now();
}

// Nanoseconds since the epoch, or -1 with an error.
Nanos wall_time_of(zend_object* date) {
    const timelib_time* time = php_date_obj_from_obj(date)->time;
    if (time != nullptr && time->sse >= 0 && time->sse < kLatestStart)
        return time->sse * kSecond + time->us * kMicrosecond;
    zend_argument_value_error(1, "must be a date from 1970 to 2099");
    return -1;
}

}  // namespace

void set_up_fake_clock_class(zend_class_entry* registered) {
    fake_clock_class = registered;
    fake_clock_class->create_object = [](zend_class_entry* type) {
        zend_object* object = zend_objects_new(type);
        object->handlers = &handlers;
        return object;
    };
    handlers = std_object_handlers;
    handlers.clone_obj = nullptr;
}

void stop_fake_clock(Thread& thread) {
    if (thread.fake_clock == nullptr) return;
    thread.worker_request.boot_faked_clock = false;  // the next one is the request's own
    thread.clock.thaw();
    reschedule(thread);
    OBJ_RELEASE(std::exchange(thread.fake_clock, nullptr));
}

}  // namespace chime::ext

using namespace chime;
using namespace chime::ext;

CHIME_METHOD(FakeClock, __construct) { zend_throw_error(nullptr, "A Chime\\FakeClock comes from FakeClock::start()"); }

CHIME_METHOD(FakeClock, start) {
    zend_object* at = nullptr;
    ZEND_PARSE_PARAMETERS_START(0, 1)
    Z_PARAM_OPTIONAL
    Z_PARAM_OBJ_OF_CLASS_OR_NULL(at, php_date_get_interface_ce())
    ZEND_PARSE_PARAMETERS_END();

    Thread& thread = Thread::current();
    if (thread.fake_clock != nullptr) {
        zend_throw_error(nullptr, "A fake clock is started already; stop() it first");
        RETURN_THROWS();
    }
    const Nanos wall = at != nullptr ? wall_time_of(at) : platform::wall_now();
    if (wall < 0) RETURN_THROWS();
    object_init_ex(return_value, fake_clock_class);
    thread.fake_clock = Z_OBJ_P(return_value);
    GC_ADDREF(thread.fake_clock);
    // From a whole second, differences of now() are exact. Nothing may be waiting for the time that this skips.
    thread.clock.freeze(wall, thread.pending() == 0 && thread.deadlines.innermost == nullptr ? kSecond : 1);
    reschedule(thread);
}

CHIME_METHOD(FakeClock, advance) {
    double seconds = 0;
    ZEND_PARSE_PARAMETERS_START(1, 1)
    Z_PARAM_DOUBLE(seconds)
    ZEND_PARSE_PARAMETERS_END();

    Thread& thread = Thread::current();
    const Nanos until = later(thread.clock.now(), from_seconds(seconds));
    if (thread.fake_clock != Z_OBJ_P(ZEND_THIS)) {
        zend_throw_error(nullptr, "This fake clock has been stopped");
    } else if (!(seconds >= 0) || until - platform::monotonic_now() > kFurthest) {
        zend_argument_value_error(1, "must be zero or more, and must not take the clock over a century ahead");
    } else {
        // A callback may stop the clock.
        wait_while(thread, until, [](const Thread& waiting) { return waiting.clock.frozen(); });
    }
}

CHIME_METHOD(FakeClock, stop) {
    ZEND_PARSE_PARAMETERS_NONE();
    Thread& thread = Thread::current();
    if (thread.fake_clock == Z_OBJ_P(ZEND_THIS)) stop_fake_clock(thread);
}
