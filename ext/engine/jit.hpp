// Keeps interrupts apart from JIT code whose loops lose the variables that they hold in registers when interrupted.
//
// - The function JIT does that on every version. Its code stays in opcache's shared memory, so whichever of the two
//   comes first shuts out the other, in every process that shares that memory.
// - The tracing JIT does it since PHP 8.4, in a loop that begins with an instruction that can throw. Also, when a call
//   throws, it may free whatever lies in the slot of a temporary that it holds in a register. Stock PHP has both
//   faults, but timers make them common. So it is made to keep no variables in registers, as opcache.jit=1054 does.
#pragma once

#include <cstdint>

namespace chime::ext::jit {

[[nodiscard]] bool startup();
// Once opcache has registered its settings, which is after every module has started.
void guard_setting();
void shutdown();

// Why threads cannot be interrupted, or null if they can.
const char* obstacle();

// The same, and if there is none, there will be none from now on.
const char* claim_interrupts();

// Whether the JIT is on, or has been.
bool compiles();

// Whether the tracing JIT is on for the script that this thread runs.
bool traces();

enum class Caller : std::uint8_t {
    kInterpreter,
    kCompiledCode,  // between instructions, or after a frameless call
    kItsHelper,     // one of the VM's handlers, or another function, that compiled code has called
};

// Who has called the interrupt hook that returns to this address.
Caller caller_of_hook(const void* return_address);

}  // namespace chime::ext::jit
