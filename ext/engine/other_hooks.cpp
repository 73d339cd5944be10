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

void OtherHooks::enter(zend_execute_data* frame) {
    const unsigned signals = signals_handled();
    signalled_ = std::exchange(signals_seen, signals) != signals && !std::exchange(handling_signal, true);
    frame_ = frame;
    opline_ = is_user_frame(frame) ? frame->opline : nullptr;
    opline_before_exception_ = EG(opline_before_exception);
    if (signalled_) {
        stand_in_.hide(frame);
        // Older releases of pcntl drop a signal while an exception is pending, as one is from a cut until its catch.
        if (!is_exit(EG(exception))) set_aside_ = std::exchange(EG(exception), nullptr);
    }
    pending_ = EG(exception);
    frameless_ = frameless_caller == nullptr && at_frameless_call(frame);
    if (frameless_) frameless_caller = frame;
}

void OtherHooks::put_frame_back() const {
    if (opline_ != nullptr) frame_->opline = opline_;
    EG(opline_before_exception) = opline_before_exception_;
}

zend_object* OtherHooks::take_thrown() const {
    put_frame_back();
    return std::exchange(EG(exception), nullptr);
}

void OtherHooks::abandon() const {
    if (signalled_) handling_signal = false;
    if (frameless_) frameless_caller = nullptr;
    stand_in_.reveal(frame_);
}

void OtherHooks::leave() const {
    abandon();
    if (set_aside_ == nullptr) return;
    put_frame_back();
    if (EG(exception) == nullptr) {
        EG(exception) = set_aside_;
    } else if (is_exit(EG(exception))) {
        OBJ_RELEASE(set_aside_);
    } else {
        zend_exception_set_previous(EG(exception), set_aside_);
    }
}

bool in_signal_handler() { return handling_signal; }

bool may_have_freed_operands(const zend_execute_data* frame) { return frame == frameless_caller; }

}  // namespace chime::ext
