#include <atomic>
#include <cstdint>

#include "src/platform/os_key.hpp"

namespace chime::platform::os_key {
namespace {

std::atomic<ExitHook> exit_hook;

// A thread_local cannot be deleted, so destroy() outdates it.
std::atomic<std::uint64_t> epoch;

struct Holder {
    ~Holder() {
        if (get() != nullptr) exit_hook.load()();
    }
    [[nodiscard]] void* get() const { return set_in == epoch ? value : nullptr; }

    void* value = nullptr;
    std::uint64_t set_in = 0;
};

thread_local Holder holder;

}  // namespace

bool create(ExitHook hook) {
    exit_hook = hook;
    return true;
}

void destroy() { ++epoch; }

bool set(void* value) {
    holder.value = value;
    holder.set_in = epoch;
    return true;
}

void* get() { return holder.get(); }
const char* backend_name() { return "portable"; }

}  // namespace chime::platform::os_key
