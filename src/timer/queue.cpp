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

bool Queue::push(Timer& timer) { return heap_.push(timer); }

void Queue::erase(Timer& timer) { heap_.erase(timer); }

}  // namespace chime
