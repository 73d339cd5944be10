// Keeps interrupts apart from JIT code whose loops lose the variables that they hold in registers when interrupted.
//
// - The function JIT does that on every version. Its code stays in opcache's shared memory, so whichever of the two
//   comes first shuts out the other, in every process that shares that memory.
// - The tracing JIT does it since PHP 8.4, in a loop that begins with an instruction that can throw. It is made to keep
//   registers within one iteration, as opcache.jit=1154 does.
#pragma once

namespace chime::ext::jit {

[[nodiscard]] bool startup();
void shutdown();

// Why threads cannot be interrupted, or null if they can.
const char* obstacle();

// The same, and if there is none, there will be none from now on.
const char* claim_interrupts();

}  // namespace chime::ext::jit
