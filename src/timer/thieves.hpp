// Stealable timers, and the threads that run them when their owner is late: first one that is idle in a wait, and then
// a helper. Helpers start on demand and keep one of their number free, so a slow callback holds up nothing else.
//
// Who may touch what: one lock guards every Loot, every stealable timer, and all that is in thieves.cpp. It is never
// held while a callback runs. A Loot's two atomics may be read without it.
#pragma once

#include <atomic>

#include "src/containers/list.hpp"
#include "src/platform/wait.hpp"
#include "src/timer/native_timer.hpp"
#include "src/timer/queue.hpp"

namespace chime {

// One owner's stealable timers.
struct Loot {
    std::atomic<Nanos> earliest = kNever;  // none is due before this
    std::atomic<std::uint64_t> stolen = 0;
    bool ever_used = false;  // the owner's own
    ListLink<Loot> link;
    Queue queue;
};

class Thieves {
public:
    // How long past its deadline a timer is left to its owner, and then to idle threads.
    static constexpr Nanos kOwnersTurn = 100 * kMicrosecond;
    static constexpr Nanos kIdlersTurn = 150 * kMicrosecond;

    // The timer's owner becomes `mine`, unless this is its own callback.
    static NativeTimer::Started start(NativeTimer& timer, Loot& mine, Nanos when, Nanos period, Nanos now);
    static bool stop(NativeTimer& timer, bool destroying);
    static bool is_pending(const NativeTimer& timer);

    // Runs the owner's first timer if it is due by `limit`. False if none is.
    static bool run_own(Loot& loot, Nanos limit);

    // Sleeps as platform::poll() does with no descriptors, but ends early to run an overdue timer.
    static platform::Wake idle(Nanos timeout);

    // Stops the timers of an owner that is going away.
    static void withdraw(Loot& loot);

    // Waits for running callbacks, and joins the helpers.
    static void stop_helpers();

private:
    class State;
};

}  // namespace chime
