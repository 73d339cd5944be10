#include "ext/wait.hpp"

#include "ext/engine/interrupted.hpp"
#include "ext/engine/signals.hpp"
#include "ext/timers/dispatch.hpp"

namespace chime::ext {
namespace {

// `attend_at` is in the thread's own time.
platform::Wake block(Thread& thread, const Wait& wait, Nanos attend_at) {
    Clock& clock = thread.clock;
    const auto poll = [&](Nanos timeout) {
        return timeout == 0 && wait.descriptors.empty() ? platform::Wake::kElapsed
                                                        : platform::poll(wait.descriptors, timeout);
    };
    if (wait.kind == Wait::kIo) {
        return thread.punctual.wait_until(std::min(wait.until, clock.to_monotonic(attend_at)), poll);
    }
    const Nanos wake_at = std::min(wait.until, attend_at);
    if (!clock.frozen() || wake_at == kNever) return thread.punctual.wait_until(clock.to_monotonic(wake_at), poll);
    const platform::Wake wake = poll(0);
    if (wake == platform::Wake::kElapsed) clock.advance_to(wake_at);
    return wake;
}

}  // namespace

Waited Wait::step(Thread& thread) const {
    Thread::current();  // a callback may have forked
    const bool own = kind == kOwn;
    const bool dispatches = !thread.holds_callbacks() && engine_allows_callbacks();
    const Nanos attend_at = dispatches ? next_callback(thread, own) : kNever;
    if (own && until == kNever && attend_at == kNever && descriptors.empty()) {
        zend_throw_error(nullptr, "This wait would never end: nothing that could end it is pending and able to run");
        return Waited::kThrown;
    }
    if (dispatches) thread.wakeup.hold();

    const unsigned signals = signals_handled();
    const platform::Wake wake = block(thread, *this, attend_at);
    if (wake == platform::Wake::kFailed) return Waited::kFailed;
    if (wake == platform::Wake::kSignal || zend_atomic_bool_load_ex(&EG(timed_out))) return Waited::kSignal;
    if (wake == platform::Wake::kReady && !own) return Waited::kReady;

    const Nanos now = thread.clock.now();
    const Nanos end = kind == kIo ? kNever : until;
    if (attend_at <= now) {
        // What was due by the end of the wait belongs to it, even if the thread woke late.
        run_callbacks(thread, own, now, end == kNever ? kNever : std::max(end, now) + 10 * kMillisecond);
        if (EG(exception) != nullptr) return Waited::kThrown;
        if (signals != signals_handled()) return Waited::kSignal;
        if (wake == platform::Wake::kReady) return Waited::kAgain;  // a callback may have drained it
        // Under a fake clock, a wait leaves nothing undone that is due.
        if (thread.clock.frozen() && next_callback(thread, own) <= now) return Waited::kAgain;
    }
    if (wake == platform::Wake::kReady) return Waited::kReady;
    return until <= (kind == kIo ? platform::monotonic_now() : now) ? Waited::kElapsed : Waited::kAgain;
}

void Wait::finish(Thread& thread) { schedule_callbacks(thread); }

Waited Wait::run(Thread& thread) const {
    Waited waited = Waited::kAgain;
    while (waited == Waited::kAgain) waited = step(thread);
    const int error = errno;
    finish(thread);
    errno = error;
    return waited;
}

}  // namespace chime::ext
