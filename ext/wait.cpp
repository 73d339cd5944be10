#include "ext/wait.hpp"

#include "ext/deadlines/cancel.hpp"
#include "ext/engine/interrupted.hpp"
#include "ext/engine/signals.hpp"
#include "ext/timers/dispatch.hpp"

namespace chime::ext {
namespace {

// Callbacks that were due by the end of a wait belong to it, unless they would make it this much longer.
constexpr Nanos kLongestOverrun = 10 * kMillisecond;

// `attend_at` is in the thread's own time. Native timers, which run on real time, are run here.
platform::Wake block_until(Thread& thread, const Wait& wait, Nanos attend_at) {
    const auto poll = [&](Nanos timeout) {
        if (!wait.descriptors.empty()) return platform::poll(wait.descriptors, timeout);
        if (timeout == 0) return platform::Wake::kElapsed;
        return wait.kind == Wait::kOwn ? Thieves::idle(timeout) : platform::poll({}, timeout);
    };
    const bool io = wait.kind == Wait::kIo;
    if (!io) attend_at = std::min(attend_at, wait.until);
    const bool jumps = !io && thread.clock.frozen() && attend_at != kNever;
    Nanos wake_at = jumps ? 0 : std::min(io ? wait.until : kNever, thread.clock.to_monotonic(attend_at));
    Scheduler* native = Scheduler::peek();
    const Nanos native_at = native != nullptr ? native->next_due() : kNever;
    wake_at = std::min(wake_at, native_at);

    const platform::Wake wake = wait.block != nullptr
                                    ? wait.block(wait.context, time_left(wake_at, platform::monotonic_now()))
                                    : thread.punctual.wait_until(wake_at, poll);
    if (wake == platform::Wake::kFailed) return wake;
    if (jumps && wake == platform::Wake::kElapsed) thread.clock.advance_to(attend_at);
    if (native_at != kNever && native_at <= platform::monotonic_now()) native->run_due();
    return wake;
}

}  // namespace

Waited Wait::step(Thread& thread) const {
    Thread::current();  // a callback may have forked
    const zend_object* unwinding = EG(exception);
    if (unwinding != nullptr && thread.deadlines.cut) return Waited::kThrown;  // the caller tries again after a cut
    if (any_put_off(thread) && cancel_call(thread)) return Waited::kThrown;
    const bool own = kind == kOwn;
    const bool dispatches = !thread.holds_callbacks() && engine_allows_callbacks();
    const Nanos callback_at = dispatches ? next_callback(thread, own) : kNever;
    const Nanos cancel_at = next_cancellation(thread);
    if (own && until == kNever && callback_at == kNever && cancel_at == kNever && descriptors.empty()) {
        zend_throw_error(nullptr, "This wait would never end: nothing that could end it is pending and able to run");
        return Waited::kThrown;
    }

    const unsigned signals = signals_handled();
    const platform::Wake wake = block_until(thread, *this, std::min(callback_at, cancel_at));
    if (wake == platform::Wake::kFailed) return Waited::kFailed;
    if (wake == platform::Wake::kSignal) return Waited::kSignal;
    if (kind != kIo && zend_atomic_bool_load_ex(&EG(timed_out))) return Waited::kSignal;

    const Nanos now = thread.clock.now();
    const bool ran = callback_at <= now;
    if (ran) {
        const Nanos end = kind == kIo ? kNever : later(std::max(until, now), kLongestOverrun);
        thread.wakeup.hold();
        run_callbacks(thread, own, now, std::min(end, cancel_at));
        if (EG(exception) != unwinding) return Waited::kThrown;
    }
    if (cancel_at <= now && cancel_call(thread)) return Waited::kThrown;
    if (signals != signals_handled()) return Waited::kSignal;
    // A callback may have drained a descriptor, but what a caller's own `block` has found stands.
    if (wake == platform::Wake::kReady) return ran && block == nullptr ? Waited::kAgain : Waited::kReady;
    // Under a fake clock, a wait leaves nothing undone that is due.
    if (ran && thread.clock.frozen() && next_callback(thread, own) <= now) return Waited::kAgain;
    return until <= (kind == kIo ? platform::monotonic_now() : now) ? Waited::kElapsed : Waited::kAgain;
}

void Wait::finish(Thread& thread) {
    const int error = errno;
    resume_callbacks(thread);
    errno = error;
}

Waited Wait::run(Thread& thread) const {
    Waited waited = Waited::kAgain;
    while (waited == Waited::kAgain) waited = step(thread);
    finish(thread);
    return waited;
}

}  // namespace chime::ext
