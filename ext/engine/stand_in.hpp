// A backtrace shows a frameless call's operands, which that call may have freed by the time of its interrupt check. So
// while other code runs from there, the frame points at an instruction that has none.
#pragma once

#include "ext/engine/php.hpp"

namespace chime::ext {

class StandIn {
public:
    // Does nothing to a frame that stands anywhere else.
    void hide(zend_execute_data* frame) {
        hidden_ = at_frameless_call(frame) ? frame->opline : nullptr;
        if (hidden_ == nullptr) return;
        op_ = {};
        op_.lineno = hidden_->lineno;
        frame->opline = &op_;
    }

    void reveal(zend_execute_data* frame) const {
        if (hidden_ == nullptr) return;
        if (frame->opline == &op_) frame->opline = hidden_;
        if (EG(opline_before_exception) == &op_) EG(opline_before_exception) = hidden_;
    }

private:
    const zend_op* hidden_ = nullptr;
    zend_op op_;
};

}  // namespace chime::ext
