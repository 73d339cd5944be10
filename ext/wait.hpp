// The one wait under every blocking call. While it blocks, it runs the callbacks that come due and enforces deadlines.
#pragma once

#include <span>

#include "ext/thread.hpp"
#include "src/platform/wait.hpp"
#include "src/timer/scheduler.hpp"

namespace chime::ext {

enum class Waited : std::uint8_t {
    kAgain,    // from step() only: callbacks may have run, and the caller looks again
    kReady,    // a descriptor is
    kElapsed,  // `until` has come
    kSignal,   // a signal handler has run, or PHP's time limit has passed
    kThrown,   // the caller returns at once, with an exception pending
    kFailed,   // errno says why
};

struct Wait {
    enum Kind : std::uint8_t {
        kOwn,    // one of Chime's own: it runs every callback, and is an Error if nothing could end it
        kSleep,  // one of PHP's sleeps
        kIo,     // `until` is on the monotonic clock, and a fake clock stays where it is
    };

    Kind kind;
    Nanos until = kNever;
    std::span<pollfd> descriptors{};

    // Blocks in place of a poll, for a call that has no descriptor to show.
    platform::Wake (*block)(void* context, Nanos timeout) = nullptr;
    void* context = nullptr;

    // Blocks until something happens, or until callbacks have run. The caller ends with finish().
    Waited step(Thread& thread) const;
    static void finish(Thread& thread);

    // Steps until there is a result, and finishes.
    Waited run(Thread& thread) const;
};

// The thread, if a blocking call has anything to attend to while it waits. If not, it is left to PHP.
CHIME_INLINE Thread* attentive_thread() {
    Thread* thread = Thread::active();
    if (const Scheduler* native = Scheduler::peek(); native != nullptr && native->has_ordinary() && EG(active)) {
        return &Thread::current();
    }
    if (thread == nullptr) return nullptr;
    const bool callbacks = !thread->lanes[kPreemptive].empty() && !thread->holds_callbacks();
    return callbacks || thread->deadlines.any() ? thread : nullptr;
}

}  // namespace chime::ext
