// Chime's background threads, and what a fork does to them.
#pragma once

#include <cstdint>

namespace chime::platform {

// Takes no signal and wakes without timer slack. It is a plain handle, so a forked child can simply forget it.
class Thread {
public:
    using Body = void (*)();

    // Returns 0, or the errno value that says why there is no thread.
    [[nodiscard]] int start(const char* name, Body body);
    // Does nothing unless it was started.
    void join();
    [[nodiscard]] bool started() const { return handle_ != 0; }

private:
    const char* name_ = nullptr;
    Body body_ = nullptr;
    std::uintptr_t handle_ = 0;
};

// As pthread_atfork. The C library drops the handlers when it unloads this library.
[[nodiscard]] bool on_fork(void (*prepare)(), void (*parent)(), void (*child)());

}  // namespace chime::platform
