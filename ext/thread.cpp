#include "ext/thread.hpp"

#include "ext/fake_clock.hpp"
#include "ext/io/blocked.hpp"
#include "ext/io/transports.hpp"
#include "ext/store/store.hpp"
#include "ext/timers/timer_object.hpp"
#include "src/platform/thread.hpp"

namespace chime::ext {

ErrorHandler ErrorHandler::copy() const {
    ErrorHandler twin = *this;
    Z_TRY_ADDREF(twin.given);
    if (zend_object* held = callable.object()) GC_ADDREF(held);
    return twin;
}

void ErrorHandler::release() {
    ErrorHandler old = std::exchange(*this, {});
    old.callable.release();
    zval_ptr_dtor(&old.given);
}

bool Thread::startup() {
    static const bool fork_safe = platform::on_fork(nullptr, nullptr, [] {
        if (Thread* thread = peek(); thread != nullptr && thread->phase_ != kIdle) thread->phase_ = kForked;
    });
    return fork_safe && storage_.allocate();
}

void Thread::shutdown() { storage_.free(); }

Thread& Thread::begin() {
    Thread* thread = storage_.get();
    if (thread == nullptr) zend_error_noreturn(E_ERROR, "Chime is out of memory for this thread's state");
    if (std::exchange(thread->phase_, EG(flags) & EG_FLAGS_IN_SHUTDOWN) == kIdle) {
        adopt_open_sockets();
    } else {
        thread->end_scope();
        cancel_timers(*thread);
    }
    return *thread;
}

void Thread::end_scope() {
    scope_ = new_scope();
    critical_depth = 0;
    worker_request = {.boot_handler = worker_request.boot_handler};
    wakeup.disable();
    deadlines.wakeup.disable();
    deadlines.cut = false;
}

void Thread::end_script() {
    if (phase_ == kIdle) return;
    end_scope();
    cancel_timers(*this);
    stop_fake_clock(*this);
    error_handler.release();
    worker_request.boot_handler.release();
    Blocked::free_closed(*this);
    for (HashTable** table : {&deadlines.suspended, &curl_notes}) {
        if (*table != nullptr) zend_hash_release(std::exchange(*table, nullptr));
    }
}

void Thread::end_request() {
    streams.end_request();
    if (std::exchange(phase_, kIdle) == kIdle) return;
    end_scope();
    deadlines.innermost = nullptr;
    deadlines.suspended = curl_notes = nullptr;
    held_exit = nullptr;
    for (Queue& lane : lanes) lane.forget();
    cancelled.truncate(0);
    error_handler = worker_request.boot_handler = {};
    fake_clock = nullptr;
    clock.thaw();
    if (clock.offset() != 0) shift_store_times(-clock.offset());
    clock = {};
    quiet_until = 0;
}

}  // namespace chime::ext
