#include "ext/interrupt.hpp"

#include "ext/timers/dispatch.hpp"

namespace chime::ext {
namespace {

void (*previous_hook)(zend_execute_data*) = nullptr;

// The others go first, since some of them drop their work when an exception is pending.
void on_interrupt(zend_execute_data* frame) {
    if (previous_hook != nullptr) previous_hook(frame);
    Thread* thread = Thread::active();
    if (thread != nullptr && thread->wakeup.answer()) preempt(*thread);
}

}  // namespace

void install_interrupt_hook() { previous_hook = std::exchange(zend_interrupt_function, on_interrupt); }

void remove_interrupt_hook() { zend_interrupt_function = previous_hook; }

}  // namespace chime::ext
