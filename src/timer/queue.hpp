// Pending timers in exact order: a wheel for the far ones, in front of a heap for the near ones.
// It reads no clock and takes no lock; one thread at a time may use it. Times are never negative.
#pragma once

#include "src/timer/heap.hpp"
#include "src/timer/wheel.hpp"

namespace chime {

class Queue {
public:
    [[nodiscard]] std::size_t size() const { return heap_.size() + wheel_.size(); }
    [[nodiscard]] bool empty() const { return size() == 0; }

    // No timer is due before this. After stop() or arm() it may be earlier than it has to be.
    [[nodiscard]] Nanos earliest() const { return std::min(heap_.earliest(), wheel_.earliest()); }

    // The same, but kNever exactly when no timer will ever be due.
    [[nodiscard]] Nanos next_wake() {
        if (!wheel_.size()) return heap_.earliest();
        wheel_.refresh();
        return earliest();
    }

    // Arms an idle timer or moves a pending one; the caller sets its `order`. False when memory has run out, and the
    // timer is then as it was.
    [[nodiscard]] CHIME_INLINE bool arm(Timer& timer, Nanos when, Nanos now) {
        // A wait must be able to tell that nothing will ever be due, so a timer is never postponed to kNever in place.
        if (timer.place == Timer::kInHeap || when == kNever || !wheel_.admits(when, now)) [[unlikely]] {
            return arm_anew(timer, when, now);
        }
        if (timer.pending()) {
            wheel_.move(timer, when);
        } else {
            timer.when = when;
            wheel_.insert(timer);
        }
        return true;
    }

    // Whether it was pending.
    CHIME_INLINE bool stop(Timer& timer) {
        if (timer.place < Timer::kInHeap) {
            wheel_.erase(timer);
        } else if (timer.place == Timer::kInHeap) {
            erase(timer);
        } else {
            return false;
        }
        timer.place = Timer::kIdle;
        return true;
    }

    // The first timer if it is due, still pending. The work of one call is bounded, so null with
    // earliest() <= now means "call again", unless out_of_memory().
    [[nodiscard]] CHIME_INLINE Timer* due(Nanos now) {
        if (wheel_.earliest() <= std::min(now, heap_.earliest()) && !settle(now)) return nullptr;
        return heap_.earliest() <= now ? &heap_.top() : nullptr;
    }

    // Whether the last due() could not get the memory to put timers in order.
    [[nodiscard]] bool out_of_memory() const { return out_of_memory_; }

    // In no particular order. The visitor must not change the queue.
    template <typename Visitor>
    void for_each(Visitor&& visit) const {
        heap_.for_each(visit);
        wheel_.for_each(visit);
    }

    // Makes every timer idle, and hands each to the visitor, which must not use the queue.
    template <typename Visitor>
    void clear(Visitor&& visit) {
        for_each([&](Timer& timer) {
            timer.place = Timer::kIdle;
            visit(timer);
        });
        forget();
    }

    // Empties the queue without touching its timers, for when their memory is gone.
    void forget() {
        heap_.clear();
        wheel_.clear();
    }

    // For tests: whether the invariants hold.
    [[nodiscard]] bool valid() const { return heap_.valid() && wheel_.valid(); }

private:
    // Cascades until the heap's top is known to be first. False if that takes more than one call.
    bool settle(Nanos now);
    bool arm_anew(Timer& timer, Nanos when, Nanos now);
    void erase(Timer& timer);

    Heap heap_;
    bool out_of_memory_ = false;
    Wheel wheel_;
};

}  // namespace chime
