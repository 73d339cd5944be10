// One thread's native timers.
//
// Who may touch what: the thread itself calls every method, and alone touches the ordinary queue and the alarm. The
// `loot` belongs to Thieves, under their lock. At shutdown() another thread destroys the scheduler.
#pragma once

#include <atomic>

#include "src/timer/alarm.hpp"
#include "src/timer/clock.hpp"
#include "src/timer/native_timer.hpp"
#include "src/timer/punctual.hpp"
#include "src/timer/thieves.hpp"
#include "src/tls/thread_local.hpp"

namespace chime {

class Scheduler {
public:
    // Attaches the calling thread's alarm to whatever interrupts that thread, if anything can. Returns 0 or an errno
    // value. Without one, ordinary timers run only in run_due() and sleep_for().
    using Connector = int (*)(Alarm& alarm);
    static void set_connector(Connector connector) { connector_ = connector; }

    // Null when memory has run out.
    static Scheduler* current() {
        Scheduler* scheduler = peek();
        return scheduler != nullptr ? scheduler : create();
    }
    // Null if this thread has never started a native timer.
    static Scheduler* peek() { return ready_.load(std::memory_order_acquire) ? storage_.peek() : nullptr; }

    // Stops every native timer and joins Chime's threads, before the library is unloaded. No other thread may be using
    // timers. Later use starts afresh.
    static void shutdown();

    Scheduler() = default;
    ~Scheduler();

    // Runs this thread's callbacks that are due. Inside one of them it does nothing.
    void run_due();

    // The same for as long as `delay`, and other threads' stealable ones that are overdue.
    // False if a signal ended it early.
    bool sleep_for(Nanos delay);

    // When run_due() next has something to do.
    [[nodiscard]] Nanos next_due();
    [[nodiscard]] bool has_ordinary() const { return !queue_.empty(); }

    // For whoever the connector interrupts: runs what is due, if the alarm has rung.
    void answer_alarm() {
        if (alarm_.answer()) run_due();
    }
    [[nodiscard]] bool has_rung() const { return alarm_.has_rung(); }
    // Around a time in which the thread cannot be interrupted.
    void disconnect();
    void reconnect();

    // How many of this thread's firings other threads have run.
    [[nodiscard]] std::uint64_t stolen() const { return loot_.stolen; }

private:
    friend class NativeTimer;

    static Scheduler* create();
    int ring_by(Nanos time) { return time < alarm_at_ ? ring_at(time) : 0; }
    int ring_at(Nanos time);
    void clear();

    static inline constinit tls::ThreadLocal<Scheduler> storage_;
    static inline std::atomic<bool> ready_ = false;
    static inline std::atomic<Connector> connector_ = nullptr;

    Clock clock_;
    std::uint64_t sequence_ = 0;
    Nanos alarm_at_ = kNever;
    bool running_ = false;
    Alarm alarm_;
    Punctual punctual_;
    Queue queue_;
    Loot loot_;
};

}  // namespace chime
