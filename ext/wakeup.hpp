// An alarm in one thread's own time, which raises that thread's VM interrupt. Only that thread uses it.
#pragma once

#include <utility>

#include "ext/engine/php.hpp"
#include "src/timer/alarm.hpp"
#include "src/timer/clock.hpp"

namespace chime::ext {

// How soon to look again when the engine cannot be interrupted where it stands. Raising the interrupt from inside the
// hook would call the hook again at once, so the monitor has to do it.
inline constexpr Nanos kRetryDelay = 100 * kMicrosecond;

// Makes an alarm raise this thread's VM interrupt. Returns 0 or an errno value.
int attach_to_engine(Alarm& alarm);

class Wakeup {
public:
    explicit Wakeup(const Clock& clock) : clock_(clock) {}

    // False, with an Error, if this thread cannot be interrupted.
    [[nodiscard]] bool enable() { return alarm_.attached() || attach(); }
    // After this the monitor no longer touches the thread's engine.
    void disable();

    // Rings no later than `time`. A ring that is still to be answered will do, but the hook may have been called for it
    // already, and be running the code that asks.
    void ring_by(Nanos time) {
        if (time < at_) {
            ring_at(time);
        } else if (has_rung()) [[unlikely]] {
            raise_interrupt();
        }
    }

    // Rings at `time` in place of any other.
    void ring_at(Nanos time) {
        at_ = time;
        alarm_.set(clock_.to_monotonic(time));
    }

    // Rings at the engine's next check.
    void ring_now() {
        at_ = 0;
        rung_ = true;
        raise_interrupt();
    }

    void retry() {
        at_ = 0;
        alarm_.set(platform::monotonic_now() + kRetryDelay);
    }

    // For a check that always follows the slow part of a loop, where retries would always find the code. The monitor
    // raises the interrupt over and over while the hook returns, which is likely to catch the check after this one.
    void rattle();
    [[nodiscard]] bool rattling() const { return at_ == 0 && alarm_.rattling(); }

    // The last thing that the hook does at that same check while it rattles: lowers the interrupt, or a slow hook would
    // always find it raised again. The ring that ends the rattle makes up for any other interrupt that is lost.
    void let_pass() {
        zend_atomic_bool_store_ex(&EG(vm_interrupt), false);
        if (!rattling()) raise_interrupt();
    }

    // Silent until the next ring_at(), whatever ring_by() is told.
    void hold() {
        if (std::exchange(at_, -1) != -1) alarm_.set(kNever);
    }

    [[nodiscard]] bool held() const { return at_ == -1; }

    // Whether it has rung since the last answer.
    [[nodiscard]] bool has_rung() const { return rung_ || alarm_.has_rung(); }
    bool answer() {
        const bool rang = alarm_.answer();
        return std::exchange(rung_, false) || rang;
    }

private:
    bool attach();
    Nanos spin_towards_ring(Nanos most);

    Nanos at_ = kNever;
    bool rung_ = false;
    const Clock& clock_;
    Alarm alarm_;
};

}  // namespace chime::ext
