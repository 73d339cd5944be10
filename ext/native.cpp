#include "ext/native.hpp"

#include <cerrno>
#include <cstring>

#include "ext/engine/host.hpp"
#include "ext/engine/jit.hpp"
#include "ext/wakeup.hpp"
#include "src/timer/scheduler.hpp"

namespace chime::ext {
namespace {

CHIME_THREAD_LOCAL bool in_request = false;
std::atomic<bool> threads_serve = false;

int connect(Alarm& alarm) {
    if (!in_request) return 0;
    return jit::claim_interrupts() == nullptr ? attach_to_engine(alarm) : ENOTSUP;
}

}  // namespace

void connect_native_timers() {
    threads_serve = false;
    Scheduler::set_connector(connect);
}

void begin_native_request() {
    in_request = true;
    if (!threads_serve.load(std::memory_order_relaxed) && !is_main_thread()) threads_serve = true;
    if (Scheduler* scheduler = Scheduler::peek()) scheduler->reconnect();
}

void end_native_request() {
    in_request = false;
    if (Scheduler* scheduler = Scheduler::peek()) scheduler->disconnect();
}

// The threads of a command-line program are all its own.
bool shares_process() { return threads_serve && std::strcmp(sapi_module.name, "cli") != 0; }

}  // namespace chime::ext
