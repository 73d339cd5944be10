// A timer that calls a C function. It belongs to the thread that starts it, and runs on real time.
//
// An ordinary one is for that thread alone, and takes no lock. A stealable one may be started, stopped and destroyed by
// any thread, and its callback runs on another thread when its owner is late.
#pragma once

#include "src/timer/queue.hpp"

namespace chime {

class Scheduler;
struct Loot;

class NativeTimer : private Timer {
public:
    using Callback = void (*)(void* context);
    enum Kind : std::uint8_t { kOrdinary, kStealable };

    struct Started {
        int error = 0;           // an errno value; the timer is then stopped
        bool prevented = false;  // whether it had been pending
    };

    NativeTimer(Callback callback, void* context, Kind kind = kOrdinary)
        : Timer{.flags = kind}, callback_(callback), context_(context) {}
    NativeTimer(const NativeTimer&) = delete;
    NativeTimer& operator=(const NativeTimer&) = delete;
    // Stops it. Its own callback may destroy it.
    ~NativeTimer();

    // Fires after `delay`, and then every `interval` if that is more than zero. This also resets a pending timer.
    [[nodiscard]] Started start(Nanos delay, Nanos interval = 0);

    // True exactly when it prevented a firing. Like start(), it first waits for a callback that another thread is
    // running, so none runs after it has returned. Only two callbacks that stop each other do not both wait.
    bool stop();

    [[nodiscard]] bool is_pending() const;

private:
    friend class Scheduler;
    friend class Thieves;

    [[nodiscard]] bool is_stealable() const { return flags == kStealable; }

    // Takes the firing of a timer that is due. The heap has just had room for it, so this cannot fail.
    void consume(Queue& queue, Nanos now) {
        if (period == 0 || !queue.arm(*this, next_tick(ticks_missed(now)), now)) queue.stop(*this);
    }

    Callback callback_;
    void* context_;
    // Whose queue it is in, while it is pending.
    union {
        Scheduler* owner_ = nullptr;
        Loot* loot_;
    };
};

}  // namespace chime
