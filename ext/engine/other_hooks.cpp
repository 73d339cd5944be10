#include "ext/engine/other_hooks.hpp"

#include <utility>

#include "ext/engine/signals.hpp"

namespace chime::ext {
namespace {

// Hooks nest, and each of the last two belongs to the outermost call that it is true of.
CHIME_THREAD_LOCAL unsigned signals_seen = 0;
CHIME_THREAD_LOCAL bool handling_signal = false;
CHIME_THREAD_LOCAL const zend_execute_data* frameless_caller = nullptr;  // only ever compared

}  // namespace

void OtherHooks::enter(const zend_execute_data* frame) {
    const unsigned signals = signals_handled();
    signalled_ = std::exchange(signals_seen, signals) != signals && !std::exchange(handling_signal, true);
    frameless_ = frameless_caller == nullptr && at_frameless_call(frame);
    if (frameless_) frameless_caller = frame;
}

void OtherHooks::leave() const {
    if (signalled_) handling_signal = false;
    if (frameless_) frameless_caller = nullptr;
}

bool in_signal_handler() { return handling_signal; }

bool may_have_freed_operands(const zend_execute_data* frame) { return frame == frameless_caller; }

}  // namespace chime::ext
