// Other extensions' interrupt hooks may run PHP code, as pcntl does for its handlers. Chime's hook surrounds theirs.
#pragma once

#include "ext/engine/stand_in.hpp"

namespace chime::ext {

// Lives on the C stack, around the call of their hooks.
class OtherHooks {
public:
    void enter(zend_execute_data* frame);
    void leave() const;
    // In place of leave(), when a longjmp passes through.
    void abandon() const;

    // Whether pcntl has taken a signal since the last call, and so is likely to run a handler.
    [[nodiscard]] bool signalled() const { return signalled_; }

    // Whether an exception other than exit() has come out of them.
    [[nodiscard]] bool threw() const {
        return pending_ == nullptr && EG(exception) != nullptr && !is_exit(EG(exception));
    }

    // Takes that exception, and leaves the frame as if it had not been thrown.
    [[nodiscard]] zend_object* take_thrown() const;

private:
    void put_frame_back() const;

    bool signalled_ = false;
    bool frameless_ = false;
    zend_object* pending_ = nullptr;    // the exception that they find
    zend_object* set_aside_ = nullptr;  // or the one that they do not
    zend_execute_data* frame_ = nullptr;
    const zend_op* opline_ = nullptr;
    const zend_op* opline_before_exception_ = nullptr;
    StandIn stand_in_;
};

bool in_signal_handler();

// Whether their code was called from this frame at a frameless call, which may be over. A signal's handler gets a
// stand-in instead; other hooks may look at the instruction, or switch fibers.
bool may_have_freed_operands(const zend_execute_data* frame);

}  // namespace chime::ext
