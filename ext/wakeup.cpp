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
}

void Wakeup::disable() {
    alarm_.detach();
    at_ = kNever;
    rung_ = false;
}

}  // namespace chime::ext
