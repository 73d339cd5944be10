// What Chime keeps for one PHP thread, and when that begins and ends.
//
// Only the thread itself touches it. The monitor reaches no further than the alarms inside, and the destructor, which
// may run on another thread, touches no PHP value.
#pragma once

#include <array>

#include "ext/deadlines/deadline.hpp"
#include "ext/engine/callable.hpp"
#include "ext/io/channel.hpp"
#include "ext/wakeup.hpp"
#include "src/timer/punctual.hpp"
#include "src/timer/queue.hpp"
#include "src/tls/thread_local.hpp"

namespace chime::ext {

// Where a timer's firing is noticed: anywhere, in Chime's own waits, only by a wait for that timer, or natively.
enum Lane : std::uint8_t { kPreemptive, kCooperative, kWaitable, kWatchdog, kLanes };

struct ErrorHandler {
    zval given{};  // as the user passed it
    Callable callable;

    [[nodiscard]] ErrorHandler copy() const;
    void release();
};

// The request that a worker's script is serving. All is zero between requests, and in any other script.
struct WorkerRequest {
    std::uint64_t scope = 0;
    std::uint16_t timer_flags = 0;     // for the timers that are made now
    std::uint16_t armed = 0;           // the flags of every timer that was armed
    std::uint32_t critical_depth = 0;  // its share of the thread's
    bool boot_faked_clock = false;
    ErrorHandler boot_handler{};
};

// Since the thread began.
struct Stats {
    zend_long fired = 0;
    zend_long missed = 0;
    zend_long timed_out = 0;
    Nanos worst_lateness = 0;
};

class Thread {
public:
    [[nodiscard]] static bool startup();
    static void shutdown();

    // This thread, ready for use. It may run destructors: the timers of a script that has ended, or of the parent of
    // a fork, are cancelled here.
    CHIME_INLINE static Thread& current() {
        Thread* thread = active();
        return thread != nullptr ? *thread : begin();
    }

    // For hooks: null unless the running script has used Chime.
    CHIME_INLINE static Thread* active() {
        Thread* thread = peek();
        return thread != nullptr && thread->is_active() ? thread : nullptr;
    }

    // In whatever state it is, or null.
    static Thread* peek() { return storage_.peek(); }
    // The same, but null only when memory has run out.
    static Thread* get() { return storage_.get(); }

    [[nodiscard]] bool is_active() const { return phase_ == (EG(flags) & EG_FLAGS_IN_SHUTDOWN); }

    // Releases the script's PHP values, while the executor still runs.
    void end_script();
    // Forgets whatever is left, when the executor is gone.
    void end_request();

    [[nodiscard]] bool holds_callbacks() const { return in_callback || critical_depth > 0; }

    // What a call sets up ends with its scope: the script, its shutdown functions, a worker's request, or a process
    // that has not forked.
    [[nodiscard]] std::uint64_t scope() const { return std::max(scope_, worker_request.scope); }
    [[nodiscard]] bool in_scope(std::uint64_t scope) const { return scope == scope_ || scope == worker_request.scope; }
    std::uint64_t new_scope() { return ++sequence; }

    [[nodiscard]] std::size_t pending() const {
        std::size_t count = 0;
        for (const Queue& lane : lanes) count += lane.size();
        return count;
    }

    Clock clock;
    std::uint64_t sequence = 0;            // orders the arming of timers, the use of sockets, and scopes
    const zend_op* arming_site = nullptr;  // the call that last armed a timer; only ever compared
    Wakeup wakeup{clock};
    bool in_callback = false;
    bool second_look = false;  // the hook has put callbacks off by one check
    std::uint32_t critical_depth = 0;
    Nanos quiet_until = 0;  // until then, the interrupted code has its turn
    WorkerRequest worker_request;
    Stats stats;
    ErrorHandler error_handler;
    zend_object* fake_clock = nullptr;  // while one is started
    Deadlines deadlines{clock};
    Streams streams;
    HashTable* curl_notes = nullptr;
    zend_object* held_exit = nullptr;  // by curl_exec(), until its transfer has stopped
    Punctual punctual;

private:
    // The other two phases are the script and its shutdown functions, as EG(flags) tells them apart.
    static constexpr std::uint8_t kIdle = 0xff;
    static constexpr std::uint8_t kForked = 0xfe;

    static Thread& begin();
    void end_scope();

    static inline constinit tls::ThreadLocal<Thread> storage_;
    std::uint8_t phase_ = kIdle;
    std::uint64_t scope_ = new_scope();

public:
    Array<Timer*> cancelled;  // timers that have left their queue and still hold themselves
    std::array<Queue, kLanes> lanes;
};

}  // namespace chime::ext
