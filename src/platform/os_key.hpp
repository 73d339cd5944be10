// The one OS key under all of src/tls: a pointer per thread, and a call when a thread that holds one exits.
// Each file in keys/ implements it, and a build links one. The caller keeps create() and destroy() apart from every
// other call.
#pragma once

namespace chime::platform::os_key {

// Runs on the exiting thread. It may race with destroy(), so it has to check that there is still something to do.
using ExitHook = void (*)();

[[nodiscard]] bool create(ExitHook hook);

// Forgets every thread's pointer and calls no hook.
void destroy();

[[nodiscard]] bool set(void* value);
void* get();

const char* backend_name();

}  // namespace chime::platform::os_key
