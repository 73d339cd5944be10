#include "src/platform/thread.hpp"

#include <process.h>
#include <windows.h>

#include <cerrno>

namespace chime::platform {

int Thread::start(const char* name, Body body) {
    name_ = name;
    body_ = body;
    const auto entry = [](void* self) -> unsigned {
        SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_ABOVE_NORMAL);
        static_cast<Thread*>(self)->body_();
        return 0;
    };
    handle_ = _beginthreadex(nullptr, 0, entry, this, 0, nullptr);
    return started() ? 0 : errno;
}

void Thread::join() {
    if (!started()) return;
    auto* thread = reinterpret_cast<HANDLE>(handle_);
    WaitForSingleObject(thread, INFINITE);
    CloseHandle(thread);
    handle_ = 0;
}

// Windows has no fork.
bool on_fork(void (* /*prepare*/)(), void (* /*parent*/)(), void (* /*child*/)()) { return true; }

}  // namespace chime::platform
