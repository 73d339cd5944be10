#include "ext/engine/unwind.hpp"

#include <utility>

namespace chime::ext {

void exit_script() {
    if (zend_object* pending = std::exchange(EG(exception), nullptr)) OBJ_RELEASE(pending);
    if (EG(current_execute_data) == nullptr || is_user_frame(EG(current_execute_data))) zend_bailout();
    zend_throw_unwind_exit();
}

}  // namespace chime::ext
