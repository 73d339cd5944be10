// Native timers on a thread that runs PHP: during a request, their alarm raises the VM's interrupt.
#pragma once

namespace chime::ext {

void connect_native_timers();
void begin_native_request();
void end_native_request();

// Whether this process may be serving another request while it serves this one.
bool shares_process();

}  // namespace chime::ext
