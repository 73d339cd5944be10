// Other extensions' interrupt hooks may run PHP code, as pcntl does for its handlers. Chime's hook surrounds theirs.
#pragma once

#include "ext/engine/php.hpp"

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

private:
    bool signalled_ = false;
    bool frameless_ = false;
    zend_object* exception_ = nullptr;  // set aside, with the frame's two places
    zend_execute_data* frame_ = nullptr;
    const zend_op* opline_ = nullptr;
    const zend_op* opline_before_exception_ = nullptr;
};

bool in_signal_handler();

// Whether their code was called from this frame at a frameless call, which may be over.
bool may_have_freed_operands(const zend_execute_data* frame);

}  // namespace chime::ext
