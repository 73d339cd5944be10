#include "src/timer/queue.hpp"

namespace chime {

bool Queue::settle(Nanos now) {
    constexpr int kCascadesPerCall = 12;  // enough to bring one timer down through every level
    wheel_.refresh();
    for (int cascades = 0; wheel_.earliest() <= std::min(now, heap_.earliest()); ++cascades) {
        if (cascades == kCascadesPerCall) return false;
        out_of_memory_ = !wheel_.cascade(heap_);
        if (out_of_memory_) return false;
    }
    return true;
}

bool Queue::arm_anew(Timer& timer, Nanos when, Nanos now) {
    if (timer.place != Timer::kInHeap && !heap_.reserve()) return false;
    stop(timer);
    timer.when = when;
    wheel_.admits(when, now) ? wheel_.insert(timer) : heap_.push(timer);
    return true;
}

void Queue::erase(Timer& timer) { heap_.erase(timer); }

}  // namespace chime
