#include "ext/timers/describe.hpp"

#include "ext/cron/job.hpp"
#include "ext/timers/watchdog.hpp"
#include "src/trace/trace.hpp"

namespace chime::ext {
namespace {

const char* kind_of(const TimerObject& self) {
    if (self.lane() == kWatchdog) return "watchdog";
    if (self.timer.flags & TimerObject::kCron) return "cron";
    if (self.lane() == kWaitable) return self.timer.period != 0 ? "ticker" : "timer";
    return self.timer.period != 0 ? "every" : "after";
}

const char* state_of(const TimerObject& self) {
    if (self.timer.pending()) return "pending";
    return self.timer.flags & TimerObject::kSpent ? "fired" : "stopped";
}

// A closure's name holds its place since PHP 8.4, and an anonymous class's name a path after a null byte.
zend_string* name_of(const zend_function& function) {
    const bool closure = (function.common.fn_flags & (ZEND_ACC_CLOSURE | ZEND_ACC_FAKE_CLOSURE)) == ZEND_ACC_CLOSURE;
    if (closure) return zend_string_init(ZEND_STRL("{closure}"), false);
    const zend_class_entry* scope = function.common.scope;
    return zend_strpprintf(0, "%s%s%s", scope != nullptr ? ZSTR_VAL(scope->name) : "", scope != nullptr ? "::" : "",
                           ZSTR_VAL(function.common.function_name));
}

}  // namespace

HashTable* describe_timer(zend_object* object, int* is_temporary) {
    Thread& thread = Thread::current();
    forget_fired_watchdogs(thread);
    const TimerObject& self = TimerObject::of(object);
    zval facts;
    array_init(&facts);
    add_assoc_string(&facts, "kind", kind_of(self));
    add_assoc_string(&facts, "state", state_of(self));
    if (self.timer.pending()) add_assoc_double(&facts, "remaining", to_seconds(self.remaining(thread)));
    const bool cron = self.timer.flags & TimerObject::kCron;
    if (cron) add_assoc_string(&facts, "schedule", ZSTR_VAL(schedule_text(*self.job)));
    if (self.timer.period != 0) add_assoc_double(&facts, "period", to_seconds(self.timer.period));
    if (cron || self.timer.period != 0) add_assoc_long(&facts, "missed", self.missed_ticks());
    if (self.callback) {
        const zend_function& function = self.callback.function();
        add_assoc_bool(&facts, "preempt", self.lane() == kPreemptive);
        add_assoc_str(&facts, "callback", name_of(function));
        if (function.type == ZEND_USER_FUNCTION) {
            add_assoc_str(&facts, "file", zend_string_copy(function.op_array.filename));
            add_assoc_long(&facts, "line", function.op_array.line_start);
        }
    }
    *is_temporary = 1;
    return Z_ARRVAL(facts);
}

void trace_callback(const Callable& callback, Nanos began, Nanos lateness) {
    const zend_function& function = callback.function();
    zend_string* name = name_of(function);
    if (function.type == ZEND_USER_FUNCTION) {
        const std::string_view path(ZSTR_VAL(function.op_array.filename));
        const char* file = path.data() + (path.find_last_of("/\\") + 1);
        zend_string* placed = zend_strpprintf(0, "%s %s:%u", ZSTR_VAL(name), file, function.op_array.line_start);
        zend_string_release(std::exchange(name, placed));
    }
    trace::record("callback", {ZSTR_VAL(name), ZSTR_LEN(name)}, began, lateness);
    zend_string_release(name);
}

}  // namespace chime::ext
