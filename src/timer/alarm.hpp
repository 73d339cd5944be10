// How a busy thread gets told that a time has come. One monitor thread in the process sleeps until the earliest alarm
// and rings it.
//
// Who may touch what:
// - The owner, which is the thread that attached the alarm, calls every method; but once the owner no longer uses the
//   alarm, any thread may detach it.
// - The monitor reads `at_`, resets it when it rings, clears `rattling_`, sets `rung_` and calls the bell, all under
//   its lock. detach() takes that lock, so a bell is never called after detach() has returned.
// - set() takes no lock. It makes a system call only when the monitor would otherwise sleep past the new time.
#pragma once

#include <atomic>

#include "src/containers/list.hpp"
#include "src/platform/time.hpp"

namespace chime {

class Alarm {
public:
    // Runs on the monitor thread. It must be quick, and must not use any alarm.
    using Bell = void (*)(void* context);

    Alarm() = default;
    Alarm(const Alarm&) = delete;
    Alarm& operator=(const Alarm&) = delete;
    ~Alarm() { detach(); }

    // Starts the monitor if need be. Returns 0, or the errno value that says why it cannot run.
    // In a forked child every alarm is detached.
    [[nodiscard]] int attach(Bell bell, void* context);
    void detach();
    [[nodiscard]] bool attached() const { return bell_ != nullptr; }

    // Rings once, at this monotonic time in place of any other. kNever silences it.
    void set(Nanos at);

    // Rings at once, after calling the bell over and over for some microseconds.
    void rattle() {
        rattling_ = attached();
        set(0);
    }
    [[nodiscard]] bool rattling() const { return rattling_.load(); }

    // Whether it has rung since the last answer.
    [[nodiscard]] bool has_rung() const { return rung_.load(); }
    bool answer() { return has_rung() && rung_.exchange(false); }

    // Joins the monitor, before the library is unloaded. The next attach() starts another.
    static void stop_monitor();

private:
    friend class Monitor;

    std::atomic<Nanos> at_ = kNever;
    std::atomic<bool> rung_ = false;
    std::atomic<bool> rattling_ = false;
    Bell bell_ = nullptr;
    void* context_ = nullptr;
    ListLink<Alarm> link_;
};

}  // namespace chime
