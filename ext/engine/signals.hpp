// Real signals during a wait. One that comes while a callback runs interrupts no system call, so it is counted.
#pragma once

namespace chime::ext {

void count_signals();

// How many signals pcntl's handler has taken on this thread.
unsigned signals_handled();

// Of those, the ones that do not restart a system call.
unsigned interrupting_signals_handled();

// Does what the VM does when its interrupt is raised, which runs pcntl's handlers and enforces the time limit.
void handle_interrupt();

}  // namespace chime::ext
