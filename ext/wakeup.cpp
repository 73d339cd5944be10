#include "ext/wakeup.hpp"

#include <cstring>

#include "ext/engine/jit.hpp"

namespace chime::ext {

int attach_to_engine(Alarm& alarm) {
    const auto bell = [](void* flag) { zend_atomic_bool_store_ex(static_cast<zend_atomic_bool*>(flag), true); };
    return alarm.attach(bell, &EG(vm_interrupt));
}

bool Wakeup::attach() {
    if (const char* obstacle = jit::claim_interrupts()) {
        zend_throw_error(nullptr, "Chime cannot interrupt this thread: %s", obstacle);
        return false;
    }
    if (const int error = attach_to_engine(alarm_)) {
        zend_throw_error(nullptr, "Chime cannot start its monitor thread: %s", std::strerror(error));
        return false;
    }
    return true;
}

void Wakeup::rattle() {
    at_ = 0;
    alarm_.rattle();
    const Nanos give_up_at = platform::monotonic_now() + 2 * kRetryDelay;
    while (!zend_atomic_bool_load_ex(&EG(vm_interrupt)) && platform::monotonic_now() < give_up_at) {
    }
    if (!alarm_.has_rung()) return;
    // The monitor is done already, so it shares this core, and would bring the hook back to the same check for ever.
    // But its waking stops this thread at once. So time that, and then leave just ahead of the next.
    spin_towards_ring(spin_towards_ring(2 * kRetryDelay));
}

// Sets the alarm, and spins until it rings or for `most`. Returns for how long this thread ran before the ring.
Nanos Wakeup::spin_towards_ring(Nanos most) {
    alarm_.answer();
    const Nanos start = platform::monotonic_now();
    alarm_.set(start + kRetryDelay / 2);
    for (Nanos ran = 0;;) {
        const Nanos now = platform::monotonic_now() - start;
        if (alarm_.has_rung() || now >= most) return ran;
        ran = now;
    }
}

void Wakeup::disable() {
    alarm_.detach();
    at_ = kNever;
    rung_ = false;
}

}  // namespace chime::ext
