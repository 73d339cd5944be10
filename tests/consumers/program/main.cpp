#include <atomic>

#include "src/timer/scheduler.hpp"
#include "src/tls/thread_local.hpp"

int main() {
    static chime::tls::ThreadLocal<int> number;
    static std::atomic<int> seen = 0;
    if (!number.allocate()) return 1;
    *number.get() = 5;
    // This thread never waits, so a helper runs the callback, and finds its own copy.
    chime::NativeTimer timer([](void* /*context*/) { seen = *number.get() + 1; }, nullptr,
                             chime::NativeTimer::kStealable);
    if (timer.start(chime::kMillisecond).error != 0) return 1;
    while (seen == 0) {
    }
    chime::Scheduler::shutdown();
    return seen == 1 ? 0 : 1;
}
