// The VM's interrupt hook, through which the monitor reaches busy PHP code.
#pragma once

namespace chime::ext {

// The hook goes in once every module has started, so that it surrounds theirs. That is still before the JIT starts,
// which bakes its address into code.
void install_interrupt_hook();
void remove_interrupt_hook();

}  // namespace chime::ext
