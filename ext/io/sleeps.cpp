// With nothing to attend to, or with arguments that are out of range, each of these is PHP's own.
#include "ext/io/sleeps.hpp"

#include <optional>

#include "ext/engine/override.hpp"
#include "ext/wait.hpp"

namespace chime::ext {
namespace {

// Parses the arguments and sleeps. False if the call is for the original after all.
using Sleep = bool (*)(Thread& thread, INTERNAL_FUNCTION_PARAMETERS);

template <Sleep sleep>
void attend(zif_handler original, INTERNAL_FUNCTION_PARAMETERS) {
    Thread* thread = Thread::active();
    if (thread == nullptr || !thread->clock.frozen()) thread = attentive_thread();
    if (thread == nullptr || !sleep(*thread, INTERNAL_FUNCTION_PARAM_PASSTHRU)) {
        original(INTERNAL_FUNCTION_PARAM_PASSTHRU);
    }
}

// What was left when a signal ended it.
std::optional<Nanos> sleep_for(Thread& thread, Nanos delay) {
    const Nanos until = thread.clock.end_of(delay);
    if (Wait{Wait::kSleep, until}.run(thread) != Waited::kSignal) return std::nullopt;
    return std::min(delay, time_left(until, thread.clock.now()));
}

// PHP passes both counts on as an unsigned int.
template <Nanos unit>
bool sleep_units(Thread& thread, INTERNAL_FUNCTION_PARAMETERS) {
    zend_long count = 0;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "l", &count) == FAILURE) return true;
    if (count < 0) return false;
    const Nanos left = sleep_for(thread, static_cast<unsigned>(count) * unit).value_or(0);
    if (unit == kSecond) RETVAL_LONG(static_cast<zend_long>(left / kSecond));
    return true;
}

bool nanosleep(Thread& thread, INTERNAL_FUNCTION_PARAMETERS) {
    zend_long seconds = 0;
    zend_long nanos = 0;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "ll", &seconds, &nanos) == FAILURE) return true;
    if (seconds < 0 || nanos < 0 || nanos >= kSecond) return false;
    const std::optional<Nanos> left =
        sleep_for(thread, seconds < kNever / kSecond ? seconds * kSecond + nanos : kNever);
    RETVAL_TRUE;
    if (left) {
        array_init(return_value);
        add_assoc_long(return_value, "seconds", static_cast<zend_long>(*left / kSecond));
        add_assoc_long(return_value, "nanoseconds", static_cast<zend_long>(*left % kSecond));
    }
    return true;
}

// As in PHP, a signal does not end this one.
bool sleep_until(Thread& thread, INTERNAL_FUNCTION_PARAMETERS) {
    double timestamp = 0;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "d", &timestamp) == FAILURE) return true;
    const Nanos target = from_seconds(timestamp);
    std::optional<Nanos> left = target - platform::wall_now();
    if (target == kNever || *left <= 0) return false;
    *left += kMicrosecond;  // microtime() rounds down
    while (left && !zend_atomic_bool_load_ex(&EG(timed_out))) left = sleep_for(thread, *left);
    RETVAL_TRUE;
    return true;
}

}  // namespace

void override_sleeps() {
    wrap_function<"sleep", attend<sleep_units<kSecond>>>();
    wrap_function<"usleep", attend<sleep_units<kMicrosecond>>>();
    wrap_function<"time_nanosleep", attend<nanosleep>>();
    wrap_function<"time_sleep_until", attend<sleep_until>>();
}

}  // namespace chime::ext
