// Keeps interrupts apart from the function JIT, whose loops lose the variables that they hold in registers on any
// interrupt. Its code stays in opcache's shared memory, so whichever of the two comes first shuts out the other, in
// every process that shares that memory.
#pragma once

namespace chime::ext::jit {

[[nodiscard]] bool startup();
void shutdown();

// Why threads cannot be interrupted, or null if they can.
const char* obstacle();

// The same, and if there is none, there will be none from now on.
const char* claim_interrupts();

}  // namespace chime::ext::jit
