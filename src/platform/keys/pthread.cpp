#include <pthread.h>

#include <atomic>

#include "src/platform/os_key.hpp"

namespace chime::platform::os_key {
namespace {

pthread_key_t key;
std::atomic<ExitHook> exit_hook;

}  // namespace

bool create(ExitHook hook) {
    exit_hook = hook;
    return pthread_key_create(&key, [](void*) { exit_hook.load()(); }) == 0;
}

void destroy() { pthread_key_delete(key); }
bool set(void* value) { return pthread_setspecific(key, value) == 0; }
void* get() { return pthread_getspecific(key); }
const char* backend_name() { return "pthread"; }

}  // namespace chime::platform::os_key
