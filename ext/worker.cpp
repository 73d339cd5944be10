#include "ext/worker.hpp"

#include "ext/engine/unwind.hpp"
#include "ext/fake_clock.hpp"
#include "ext/timers/dispatch.hpp"
#include "ext/timers/timer_object.hpp"

namespace chime::ext {
namespace {

int (*previous_activate)() = nullptr;
int (*previous_deactivate)() = nullptr;

// Around an ordinary request no script runs, and at its end the executor is gone.
bool inside_script() { return EG(active) && EG(current_execute_data) != nullptr; }

// Every release may run a destructor that sets up more. The timers go first, so that none fires in such a destructor.
void undo_request(Thread& thread) {
    WorkerRequest& request = thread.worker_request;
    for (;;) {
        if (std::exchange(request.armed, 0) & TimerObject::kOfRequest) {
            cancel_timers(thread, TimerObject::kOfRequest);
        } else if (has_request_handler(thread)) {
            std::exchange(thread.error_handler, request.boot_handler.copy()).release();
        } else if (thread.fake_clock != nullptr && !request.boot_faked_clock) {
            stop_fake_clock(thread);
        } else {
            break;
        }
    }
    request.boot_handler.release();
    thread.critical_depth -= request.critical_depth;
    request = {};
    schedule_callbacks(thread);
}

// The server would swallow a fatal error in a destructor here, and the script would go on serving. It exits instead.
void end_request(Thread& thread) {
    if (thread.worker_request.scope == 0) return;
    zend_execute_data* const frame = EG(current_execute_data);
    auto* const stack = EG(vm_stack);
    zval* const top = EG(vm_stack_top);
    zend_try { undo_request(thread); }
    zend_catch {
        EG(current_execute_data) = frame;
        while (EG(vm_stack) != stack) {
            auto* page = std::exchange(EG(vm_stack), EG(vm_stack)->prev);
            efree(page);
        }
        EG(vm_stack_top) = top;
        EG(vm_stack_end) = stack->end;
        exit_script();
    }
    zend_end_try();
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
