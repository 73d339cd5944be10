#include "ext/timers/waits.hpp"

#include <cstring>

#include "ext/engine/signals.hpp"
#include "ext/io/stream_select.hpp"
#include "ext/wait.hpp"

using namespace chime;
using namespace chime::ext;

namespace {

// One step of a wait that outlasts signals, though their handlers run. It never gives kSignal or kFailed.
Waited step(Thread& thread, const Wait& wait) {
    const Waited waited = wait.step(thread);
    if (waited == Waited::kFailed) zend_throw_error(nullptr, "Chime cannot wait: %s", std::strerror(errno));
    if (waited == Waited::kSignal) {
        Wait::finish(thread);  // another extension's hook may never return
        handle_interrupt();
    }
    if (EG(exception) != nullptr) return Waited::kThrown;
    Thread::current();  // a callback may have forked
    return waited == Waited::kSignal ? Waited::kAgain : waited;
}

// False, with an Error, for a timer that does not fire on this thread.
bool can_wait_for(const TimerObject& self) {
    if (self.lane() == kWatchdog) zend_throw_error(nullptr, "A watchdog cannot be waited for");
    return self.lane() != kWatchdog;
}

// Takes a waitable timer's firing. The caller holds the timer.
void consume(Thread& thread, TimerObject& self, Nanos now) {
    self.consume(thread, now);
    GC_DELREF(&self.std);
}

// One call of select(). Callbacks may change what a case refers to, so each look starts afresh.
class Selection {
public:
    explicit Selection(HashTable* cases) : cases_(cases) {}

    // False, with a TypeError, unless each case is a timer or a stream that can be polled.
    bool check() {
        std::uint32_t streams = 0;
        zval* value = nullptr;
        ZEND_HASH_FOREACH_VAL(cases_, value) {
            if (TimerObject* timer = timer_in(value)) {
                if (!can_wait_for(*timer)) return false;
                timer->timer.flags &= ~TimerObject::kFired;
                continue;
            }
            php_stream* stream = stream_in(value);
            if (stream == nullptr) {
                zend_argument_type_error(1, "must hold only Chime\\Timer objects and open streams, %s given",
                                         zend_zval_type_name(value));
                return false;
            }
            if (!has_buffered(stream) && descriptor_of(stream) == SOCK_ERR) {
                zend_argument_value_error(1, "holds a stream of type %s, which cannot be waited on",
                                          stream->ops->label);
                return false;
            }
            ++streams;
        }
        ZEND_HASH_FOREACH_END();
        if (streams > 0) descriptors_ = {static_cast<pollfd*>(safe_emalloc(streams, sizeof(pollfd), 0)), streams};
        return true;
    }

    void release() {
        if (!descriptors_.empty()) efree(descriptors_.data());
    }

    // The case that is ready, with its firing taken; otherwise null, and `wait` is set up for the cases.
    zval* look(Thread& thread, Wait& wait) {
        TimerObject* soonest = nullptr;
        zval* timer_case = nullptr;
        zval* fired_case = nullptr;
        zval* stream_case = nullptr;
        std::size_t polled = 0;
        zval* value = nullptr;
        ZEND_HASH_FOREACH_VAL(cases_, value) {
            if (TimerObject* self = timer_in(value)) {
                if (self->lane() != kWaitable) {
                    if (fired_case == nullptr && (self->timer.flags & TimerObject::kFired)) fired_case = value;
                } else if (self->timer.pending() && (soonest == nullptr || self->timer.before(soonest->timer))) {
                    soonest = self;
                    timer_case = value;
                }
            } else if (stream_case == nullptr && !add_descriptor(stream_in(value), polled)) {
                stream_case = value;
            }
        }
        ZEND_HASH_FOREACH_END();
        if (fired_case != nullptr) return fired_case;

        wait.descriptors = descriptors_.first(polled);
        if (zval* readable = first_readable(wait.descriptors)) stream_case = readable;
        const Nanos now = thread.clock.now();
        if (soonest == nullptr) return stream_case;
        wait.until = std::min(wait.until, soonest->timer.when);
        if (soonest->timer.when > now || (stream_case != nullptr && stream_case < timer_case)) return stream_case;
        consume(thread, *soonest, now);
        return timer_case;
    }

    void key_of(zval* value, zval* key) const {
        if (HT_IS_PACKED(cases_)) {
            ZVAL_LONG(key, value - cases_->arPacked);
        } else if (const Bucket* bucket = reinterpret_cast<Bucket*>(value); bucket->key != nullptr) {
            ZVAL_STR_COPY(key, bucket->key);
        } else {
            ZVAL_LONG(key, static_cast<zend_long>(bucket->h));
        }
    }

private:
    static TimerObject* timer_in(zval* value) {
        ZVAL_DEREF(value);
        const bool is_timer = Z_TYPE_P(value) == IS_OBJECT && Z_OBJCE_P(value) == timer_class;
        return is_timer ? &TimerObject::of(Z_OBJ_P(value)) : nullptr;
    }

    // False if the stream is ready without a poll. One that a callback has closed is.
    bool add_descriptor(php_stream* stream, std::size_t& polled) {
        if (stream == nullptr || polled == descriptors_.size()) return false;
        const php_socket_t descriptor = descriptor_of(stream);
        if (descriptor == SOCK_ERR || has_buffered(stream)) return false;
        descriptors_[polled++] = {descriptor, POLLIN, 0};
        return true;
    }

    [[nodiscard]] zval* first_readable(std::span<pollfd> polled) const {
        if (polled.empty() || platform::poll(polled, 0) != platform::Wake::kReady) return nullptr;
        std::size_t index = 0;
        zval* value = nullptr;
        ZEND_HASH_FOREACH_VAL(cases_, value) {
            if (timer_in(value) == nullptr && polled[index++].revents != 0) return value;
        }
        ZEND_HASH_FOREACH_END();
        return nullptr;
    }

    HashTable* cases_;
    std::span<pollfd> descriptors_;
};

}  // namespace

void chime::ext::wait_while(Thread& thread, Nanos until, bool (*condition)(const Thread&)) {
    while (condition(thread) && step(thread, {Wait::kOwn, until}) == Waited::kAgain) {
    }
    Wait::finish(thread);
}

void chime::ext::wait_for_timer(TimerObject& self, zval* due) {
    ZVAL_NULL(due);
    if (!can_wait_for(self)) return;
    Thread& thread = Thread::current();
    const bool waitable = self.lane() == kWaitable;
    self.timer.flags &= ~TimerObject::kFired;
    while (self.timer.pending()) {
        const Nanos when = self.timer.when;
        const Waited waited = step(thread, {Wait::kOwn, waitable ? when : kNever});
        if (waited == Waited::kThrown) break;
        if (waited == Waited::kElapsed && self.timer.pending() && self.timer.when == when) {
            consume(thread, self, thread.clock.now());
        } else if (!(self.timer.flags & TimerObject::kFired)) {
            continue;
        }
        ZVAL_DOUBLE(due, to_seconds(when));
        break;
    }
    Wait::finish(thread);
}

CHIME_FUNCTION(sleep) {
    double seconds = 0;
    ZEND_PARSE_PARAMETERS_START(1, 1)
    Z_PARAM_DOUBLE(seconds)
    ZEND_PARSE_PARAMETERS_END();

    const Nanos delay = duration_argument(seconds, 1);
    if (delay < 0) RETURN_THROWS();
    Thread& thread = Thread::current();
    Wait{Wait::kOwn, thread.clock.end_of(delay)}.run(thread);
}

CHIME_FUNCTION(run) {
    ZEND_PARSE_PARAMETERS_NONE();
    Thread& thread = Thread::current();
    wait_while(thread, kNever, [](const Thread& waiting) {
        return !waiting.lanes[kPreemptive].empty() || !waiting.lanes[kCooperative].empty();
    });
}

CHIME_FUNCTION(select) {
    HashTable* cases = nullptr;
    double seconds = 0;
    bool forever = true;
    ZEND_PARSE_PARAMETERS_START(1, 2)
    Z_PARAM_ARRAY_HT(cases)
    Z_PARAM_OPTIONAL
    Z_PARAM_DOUBLE_OR_NULL(seconds, forever)
    ZEND_PARSE_PARAMETERS_END();

    const Nanos timeout = forever ? kNever : duration_argument(seconds, 2);
    if (timeout < 0) RETURN_THROWS();
    if (timeout == kNever && zend_hash_num_elements(cases) == 0) {
        zend_throw_error(nullptr, "This wait would never end: select() has no cases and no timeout");
        RETURN_THROWS();
    }
    Thread& thread = Thread::current();
    Selection selection(cases);
    if (!selection.check()) RETURN_THROWS();
    const Nanos until = timeout == kNever ? kNever : thread.clock.end_of(timeout);
    for (bool timed_out = false; EG(exception) == nullptr;) {
        Wait wait{Wait::kOwn, until};
        if (zval* ready = selection.look(thread, wait)) {
            selection.key_of(ready, return_value);
            break;
        }
        if (timed_out) break;
        timed_out = step(thread, wait) == Waited::kElapsed && wait.until == until;
    }
    selection.release();
    Wait::finish(thread);
}
