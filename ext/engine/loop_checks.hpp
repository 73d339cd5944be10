// Keeps loops interruptible under the tracing JIT.
//
// A trace checks for interrupts where it loops back to itself, but not where it jumps to another. So a loop that is
// compiled as several traces, because it calls a function or holds another loop, may run for ever unchecked. Compiled
// code does check after an internal call, so such a loop gets one as it is compiled.
#pragma once

namespace chime::ext {

// Once disable_functions has taken effect.
void install_loop_checks();
void remove_loop_checks();

}  // namespace chime::ext
