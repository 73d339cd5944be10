// Chime\Timer. A pending callback timer holds a reference to itself, so it lives on when its handle is dropped.
#pragma once

#include "ext/arguments.hpp"
#include "ext/engine/objects.hpp"
#include "ext/thread.hpp"

namespace chime::ext {

extern zend_class_entry* timer_class;

struct Job;
struct Watchdog;

// 96 bytes, one of the allocator's sizes.
struct TimerObject {
    // In timer.flags, above the lane.
    static constexpr std::uint16_t kLaneMask = 3;
    static constexpr std::uint16_t kFired = 4;       // its callback has run since a wait cleared this
    static constexpr std::uint16_t kSpent = 8;       // it fired, and has not been armed since
    static constexpr std::uint16_t kOfRequest = 16;  // a worker's request made it
    static constexpr std::uint16_t kCron = 32;

    Timer timer;
    Callable callback;
    union {
        Nanos duration;    // of a one-shot timer
        zend_long missed;  // by a repeating one
        Job* job;
        Watchdog* watchdog;
    };
    zend_object std;

    static TimerObject& of(zend_object* object) { return object_of<TimerObject>(object); }
    static TimerObject& of(Timer& timer) { return reinterpret_cast<TimerObject&>(timer); }

    // An idle timer, with one reference.
    CHIME_INLINE static TimerObject& create(std::uint16_t flags) {
        auto* self = static_cast<TimerObject*>(emalloc(sizeof(TimerObject) - sizeof(zval)));
        self->timer = {.flags = flags};
        self->callback = {};
        self->duration = 0;
        zend_object_std_init(&self->std, timer_class);
        self->std.handlers = &handlers_of<TimerObject>;
        GC_ADD_FLAGS(&self->std, IS_OBJ_DESTRUCTOR_CALLED);  // it has none to look for
        return *self;
    }

    CHIME_INLINE static TimerObject& create(const Thread& thread, Lane lane) {
        return create(lane | thread.worker_request.timer_flags);
    }

    // For a function whose second argument is the callback, and which returns the timer. Null, with an error, if the
    // timer cannot be armed.
    CHIME_INLINE static TimerObject* create_with_callback(Thread& thread, zval* given, bool preempt, zval* result) {
        TimerObject& self = create(thread, preempt ? kPreemptive : kCooperative);
        ZVAL_OBJ(result, &self.std);
        return self.callback.assign(given, 2) && (!preempt || thread.wakeup.enable()) ? &self : nullptr;
    }

    // What reset() uses when it is given no duration. Not for a cron job or a watchdog.
    Nanos& last_duration() { return timer.period != 0 ? timer.period : duration; }

    // Programs compute with the due times of tickers and of waitable timers, so those start at the exact time if they
    // can.
    [[nodiscard]] bool rounds_up() const {
        return timer.period == 0 && (timer.flags & (kLaneMask | kCron)) <= kCooperative;
    }

    // For one that is pending.
    [[nodiscard]] Nanos remaining(const Thread& thread) const;
    [[nodiscard]] zend_long missed_ticks() const;

    [[nodiscard]] Lane lane() const { return static_cast<Lane>(timer.flags & kLaneMask); }

    // Arms it, or moves it, from the PHP function in `call`. A preemptive timer needs the wakeup to be enabled.
    CHIME_INLINE void arm(Thread& thread, Nanos delay, const zend_execute_data* call) {
        const Nanos now = rounds_up() ? thread.clock.start_of(delay) : thread.clock.exact_start_of(delay);
        if (call->prev_execute_data != nullptr) thread.arming_site = call->prev_execute_data->opline;
        if (!timer.pending() && lane() != kWaitable) hold();
        timer.order = ++thread.sequence;
        timer.flags &= ~kSpent;
        thread.worker_request.armed |= timer.flags;
        enqueue(thread, later(now, delay), now);
    }

    // Whether it was pending. The caller holds a reference of its own.
    CHIME_INLINE bool stop(Thread& thread) {
        if (!thread.lanes[lane()].stop(timer)) return false;
        if (lane() != kWaitable) {
            let_go();
            GC_DELREF(&std);
        }
        return true;
    }

    // Takes the firing of a timer that is due: a one-shot timer is spent, and a repeating one moves to its next tick.
    // The caller gets a reference.
    CHIME_INLINE void consume(Thread& thread, Nanos now) {
        GC_ADDREF(&std);
        ++thread.stats.fired;
        if (timer.period == 0) {
            timer.flags |= kSpent;
            stop(thread);
            return;
        }
        const Nanos skipped = timer.ticks_missed(now);
        missed += static_cast<zend_long>(skipped);
        thread.stats.missed += static_cast<zend_long>(skipped);
        enqueue(thread, timer.next_tick(skipped), now);
    }

    // While it holds itself it cannot be garbage, so the collector need not buffer it.
    void hold() {
        GC_ADDREF(&std);
        GC_ADD_FLAGS(&std, GC_NOT_COLLECTABLE);
    }
    void let_go() { GC_DEL_FLAGS(&std, GC_NOT_COLLECTABLE); }

    // Moves a pending timer, and leaves its order among ties as it is.
    CHIME_INLINE void enqueue(Thread& thread, Nanos when, Nanos now) {
        if (!thread.lanes[lane()].arm(timer, when, now)) fail_for_memory();
        if (lane() == kPreemptive) thread.wakeup.ring_by(when);
    }

    [[noreturn]] static void fail_for_memory();
};

void set_up_timer_class(zend_class_entry* registered);

// Stops the thread's timers that have all of these flags. It may run destructors.
void cancel_timers(Thread& thread, std::uint16_t flags = 0);

}  // namespace chime::ext
