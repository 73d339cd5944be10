// Chime\FakeClock: a handle on the thread's own Clock while that is frozen.
#pragma once

#include "ext/thread.hpp"

namespace chime::ext {

void set_up_fake_clock_class(zend_class_entry* registered);

// Does nothing unless one is started.
void stop_fake_clock(Thread& thread);

}  // namespace chime::ext
