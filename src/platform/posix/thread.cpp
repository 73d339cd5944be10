#include "src/platform/thread.hpp"

#include <pthread.h>

#include <csignal>
#include <cstring>

#ifdef __linux__
#include <sys/prctl.h>
#endif

namespace chime::platform {
namespace {

void prepare_this_thread([[maybe_unused]] const char* name) {
#if defined(__linux__)
    prctl(PR_SET_NAME, name);
    prctl(PR_SET_TIMERSLACK, 1UL);
#elif defined(__APPLE__)
    pthread_setname_np(name);
    pthread_set_qos_class_self_np(QOS_CLASS_USER_INTERACTIVE, 0);
#endif
}

}  // namespace

int Thread::start(const char* name, Body body) {
    name_ = name;
    body_ = body;
    const auto entry = [](void* self) -> void* {
        prepare_this_thread(static_cast<Thread*>(self)->name_);
        static_cast<Thread*>(self)->body_();
        return nullptr;
    };
    // A new thread inherits the mask, so no signal can reach it even before its first instruction.
    sigset_t all;
    sigset_t previous;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &previous);
    pthread_t thread;
    const int error = pthread_create(&thread, nullptr, entry, this);
    pthread_sigmask(SIG_SETMASK, &previous, nullptr);
    static_assert(sizeof thread == sizeof handle_);
    if (error == 0) std::memcpy(&handle_, &thread, sizeof handle_);
    return error;
}

void Thread::join() {
    if (!started()) return;
    pthread_t thread;
    std::memcpy(&thread, &handle_, sizeof handle_);
    pthread_join(thread, nullptr);
    handle_ = 0;
}

bool on_fork(void (*prepare)(), void (*parent)(), void (*child)()) {
    return pthread_atfork(prepare, parent, child) == 0;
}

}  // namespace chime::platform
