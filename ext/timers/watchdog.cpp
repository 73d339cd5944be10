#include "ext/timers/watchdog.hpp"

#include <cstdio>
#include <cstring>
#include <new>

#include "ext/native.hpp"
#include "src/platform/process.hpp"
#include "src/timer/native_timer.hpp"

namespace chime::ext {

// Another thread may run bark(), which reads only the atomic and what was written before the timer first started.
struct Watchdog {
    int signal;
    char origin[256] = {};
    std::atomic<Nanos> delay = 0;
    NativeTimer timer{[](void* self) { static_cast<Watchdog*>(self)->bark(); }, this, NativeTimer::kStealable};

    void bark() const {
        char line[sizeof origin + 160];
        const Nanos millis = delay / kMillisecond;
        const int length = std::snprintf(line, sizeof line,
                                         "Chime: the watchdog set at %s was not reset for %lld ms; sending signal %d "
                                         "to process %ld\n",
                                         origin, static_cast<long long>(millis), signal, platform::process_id());
        platform::write_to_stderr({line, static_cast<std::size_t>(length)});
        platform::signal_process(signal);
    }
};

bool reset_watchdog(Thread& thread, TimerObject& self, Nanos delay, const zend_execute_data* call) {
    Watchdog& watchdog = *self.watchdog;
    if (delay < 0) delay = watchdog.delay;
    watchdog.delay = delay;
    const NativeTimer::Started started = watchdog.timer.start(delay);
    if (started.error == 0) {
        self.arm(thread, delay, call);
    } else {
        self.stop(thread);
        zend_throw_error(nullptr, "Chime cannot start the watchdog's thread: %s", std::strerror(started.error));
    }
    return started.prevented;
}

bool stop_watchdog(TimerObject& self) { return self.watchdog->timer.stop(); }

void free_watchdog(TimerObject& self) { delete self.watchdog; }

void forget_fired_watchdogs(Thread& thread) {
    for (TimerObject* fired = nullptr; !thread.lanes[kWatchdog].empty(); fired = nullptr) {
        thread.lanes[kWatchdog].for_each([&](Timer& timer) {
            if (!TimerObject::of(timer).watchdog->timer.is_pending()) fired = &TimerObject::of(timer);
        });
        if (fired == nullptr) return;
        fired->consume(thread, fired->timer.when);
        OBJ_RELEASE(&fired->std);
    }
}

}  // namespace chime::ext

using namespace chime;
using namespace chime::ext;

CHIME_FUNCTION(watchdog) {
    double seconds = 0;
    zend_long signal = 9;
    ZEND_PARSE_PARAMETERS_START(1, 2)
    Z_PARAM_DOUBLE(seconds)
    Z_PARAM_OPTIONAL
    Z_PARAM_LONG(signal)
    ZEND_PARSE_PARAMETERS_END();

    const Nanos delay = duration_argument(seconds, 1);
    if (delay < 0) RETURN_THROWS();
    if (signal > INT_MAX || !platform::is_signal(static_cast<long>(signal))) {
        zend_argument_value_error(2, "must be the number of a signal");
        RETURN_THROWS();
    }
    if (shares_process()) {
        zend_throw_error(nullptr,
                         "A watchdog signals the whole process, and this one serves other requests at the same time; "
                         "use Chime\\timeout()");
        RETURN_THROWS();
    }
    Thread& thread = Thread::current();
    TimerObject& self = TimerObject::create(thread, kWatchdog);
    RETVAL_OBJ(&self.std);
    self.watchdog = new (std::nothrow) Watchdog{static_cast<int>(signal)};
    if (self.watchdog == nullptr) TimerObject::fail_for_memory();

    // The end of a long path says the most, and a control character in it could forge a line in a log.
    char* origin = self.watchdog->origin;
    const char* file = zend_get_executed_filename();
    file += std::max<std::size_t>(std::strlen(file), 200) - 200;
    std::snprintf(origin, sizeof self.watchdog->origin, "%s:%u", file, zend_get_executed_lineno());
    std::replace_if(
        origin, origin + std::strlen(origin), [](unsigned char byte) { return byte < ' ' || byte == 0x7f; }, '?');
    reset_watchdog(thread, self, delay, execute_data);
}
