// The VM's interrupt hook, through which the monitor reaches busy PHP code.
#pragma once

namespace chime::ext {

// At start-up, because the JIT bakes the hook's address into its code.
void install_interrupt_hook();
void remove_interrupt_hook();

}  // namespace chime::ext
