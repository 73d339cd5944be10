#include "ext/wakeup.hpp"

#include <cstring>

#include "ext/engine/jit.hpp"

namespace chime::ext {

bool Wakeup::attach() {
    if (const char* obstacle = jit::claim_interrupts()) {
        zend_throw_error(nullptr, "Chime cannot interrupt this thread: %s", obstacle);
        return false;
    }
    const auto bell = [](void* flag) { zend_atomic_bool_store_ex(static_cast<zend_atomic_bool*>(flag), true); };
    if (const int error = alarm_.attach(bell, &EG(vm_interrupt))) {
        zend_throw_error(nullptr, "Chime cannot start its monitor thread: %s", std::strerror(error));
        return false;
    }
    return true;
}

void Wakeup::disable() {
    alarm_.detach();
    at_ = kNever;
    rung_ = false;
}

}  // namespace chime::ext
