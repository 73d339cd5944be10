// The deadlines of one thread. Each lives on the C stack of the call that set it, so a fiber takes its own along.
#pragma once

#include "ext/engine/unwind.hpp"
#include "ext/wakeup.hpp"

namespace chime::ext {

struct Deadline {
    enum Kind : std::uint8_t {
        kTimeout,
        kCritical,  // holds off the deadlines outside it
        kCallback,  // hides them altogether
    };

    // As an aggregate, it would first be cleared whole, with an instruction that is slow to start.
    explicit Deadline(Kind kind, std::uint64_t scope = 0) : kind(kind), scope(scope) {}

    Kind kind;
    bool began_in_plain_code = false;  // and not in the collector, an output handler or the like
    bool superseded = false;           // an outer deadline has cancelled this one's work
    bool queued = false;               // a finally block is to throw its Cancelled
    Deadline* outer = nullptr;
    std::uint64_t scope;       // it counts only while Thread::in_scope() says so
    std::uint64_t began = 0;   // the thread's `sequence` when it was set
    std::uint64_t landed = 0;  // and when it last threw
    const zend_execute_data* call = nullptr;
    Nanos at = kNever;
    Nanos grace = 0;
    Nanos cancel_at = kNever;          // `at`, and then the end of each grace
    Nanos try_at = kNever;             // the same, but once it is put off, when a blocked call is to try again
    Nanos limit = kNever;              // as it was given
    Nanos patient_until = kNever;      // once its time has been noticed: how long clean-up code can put it off
    Nanos spared_until = 0;            // the same for the destructor that is running
    Nanos lateness = 0;                // of the first cancellation
    zend_object* cancelled = nullptr;  // the first that was thrown into its work
    HashTable* litter = nullptr;
    HashTable* awaited = nullptr;  // weak: the objects whose destructors have put it off
};

struct Deadlines {
    explicit Deadlines(const Clock& clock) : wakeup(clock) {}

    void push(Deadline& deadline) { deadline.outer = std::exchange(innermost, &deadline); }
    void pop(const Deadline& deadline) { innermost = deadline.outer; }

    // Whether the running code might be cancelled.
    [[nodiscard]] bool any() const { return innermost != nullptr && innermost->kind == Deadline::kTimeout; }

    Deadline* innermost = nullptr;     // of the running fiber
    HashTable* suspended = nullptr;    // what the other fibers have set aside
    bool cut = false;                  // a blocking call was cancelled, and has not yet returned
    const zend_op* passing = nullptr;  // the check that the wakeup rattles to get past; only ever compared
    Probe probe;
    Wakeup wakeup;
};

}  // namespace chime::ext
