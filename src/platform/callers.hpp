// The machine code that has called the present function.
#pragma once

#include <span>

namespace chime::platform {

// Fills in return addresses, the innermost first, and gives those that it found. They end at code that has no unwind
// tables, such as generated code: gcc's unwinder gives that address too, and LLVM's does not.
std::span<void*> callers(std::span<void*> addresses);

// The program or library that holds an address. Null for generated code.
const void* module_of(const void* address);

// Where the function that holds a return address begins, or null.
const void* function_of(void* address);

}  // namespace chime::platform
