#include "ext/worker.hpp"

#include "ext/fake_clock.hpp"
#include "ext/timers/dispatch.hpp"
#include "ext/timers/timer_object.hpp"

namespace chime::ext {
namespace {

int (*previous_activate)() = nullptr;
int (*previous_deactivate)() = nullptr;

// Around an ordinary request no script runs, and at its end the executor is gone.
bool inside_script() { return EG(active) && EG(current_execute_data) != nullptr; }

void end_request(Thread& thread) {
    WorkerRequest& request = thread.worker_request;
    if (request.scope == 0) return;
    // The timers go last, and until none is left: every release may run a destructor that arms one.
    std::swap(thread.error_handler, request.boot_handler);
    request.boot_handler.release();
    if (!request.boot_faked_clock) stop_fake_clock(thread);
    while (std::exchange(request.armed, 0) & TimerObject::kOfRequest) cancel_timers(thread, TimerObject::kOfRequest);
    thread.critical_depth -= request.critical_depth;
    request = {};
    schedule_callbacks(thread);
}

int activate() {
    if (inside_script()) {
        Thread& thread = Thread::current();
        end_request(thread);
        thread.worker_request = {.scope = thread.new_scope(),
                                 .timer_flags = TimerObject::kOfRequest,
                                 .boot_faked_clock = thread.fake_clock != nullptr,
                                 .boot_handler = thread.error_handler.copy()};
    }
    return previous_activate != nullptr ? previous_activate() : SUCCESS;
}

int deactivate() {
    if (Thread* thread = inside_script() ? Thread::active() : nullptr) end_request(*thread);
    return previous_deactivate != nullptr ? previous_deactivate() : SUCCESS;
}

}  // namespace

void watch_worker_requests() {
    previous_activate = std::exchange(sapi_module.activate, activate);
    previous_deactivate = std::exchange(sapi_module.deactivate, deactivate);
}

void unwatch_worker_requests() {
    sapi_module.activate = previous_activate;
    sapi_module.deactivate = previous_deactivate;
}

}  // namespace chime::ext
