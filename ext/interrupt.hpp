// The VM's interrupt hook, through which the monitor reaches busy PHP code.
#pragma once

namespace chime::ext {

void install_interrupt_hook();
void remove_interrupt_hook();

}  // namespace chime::ext
