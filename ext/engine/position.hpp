// What PHP's unwinding would do at one instruction of a function. unwind.cpp explains the terms.
#pragma once

#include <algorithm>
#include <span>

#include "ext/engine/php.hpp"

namespace chime::ext {

inline constexpr std::uint32_t kNoReturnAddress = static_cast<std::uint32_t>(-1);

inline bool is_temporary(std::uint8_t type) { return (type & (IS_TMP_VAR | IS_VAR)) != 0; }

inline bool reads(const zend_op& op, std::uint32_t slot) {
    return (is_temporary(op.op1_type) && op.op1.var == slot) || (is_temporary(op.op2_type) && op.op2.var == slot);
}

inline bool is_call(const zend_op& op) {
    return op.opcode == ZEND_DO_FCALL || op.opcode == ZEND_DO_ICALL || op.opcode == ZEND_DO_UCALL ||
           op.opcode == ZEND_DO_FCALL_BY_NAME;
}

// A FAST_CALL names the value that a `return` holds while the finally block runs. The optimizer may fold that value
// into the `return` and leave the name, and PHP then frees whatever lies in the slot if the block is left by an
// exception.
inline bool names_lost_value(const zend_op* call) {
    if (!is_temporary(call->op2_type)) return false;
    const zend_op* op = call;
    while (op->opcode != ZEND_RETURN && op->opcode != ZEND_RETURN_BY_REF && op->opcode != ZEND_GENERATOR_RETURN) ++op;
    return !reads(*op, call->op2.var);
}

// Holds the exception that a finally block will throw, and the instruction that it will return to.
inline zval* finally_state(const zend_execute_data* frame, const zend_op* end) {
    return ZEND_CALL_VAR(frame, end->op1.var);
}

// A user frame's code, and the instruction at which it stands.
class Position {
public:
    explicit Position(const zend_execute_data* frame)
        : code_(frame->func->op_array), op_(frame->opline), number_(static_cast<std::uint32_t>(op_ - code_.opcodes)) {}

    // False on the engine's own instructions, which handle exceptions and __call().
    [[nodiscard]] bool in_code() const {
        return !(code_.fn_flags & ZEND_ACC_CALL_VIA_TRAMPOLINE) && op_ >= code_.opcodes &&
               op_ < code_.opcodes + code_.last;
    }

    // The FAST_RET that ends the outermost finally block around this instruction, or null.
    [[nodiscard]] const zend_op* finally_end() const {
        return find_finally([&](const auto& block) { return inside_finally(block); });
    }

    // The same, for a block that this instruction begins or ends.
    [[nodiscard]] const zend_op* finally_edge() const {
        return find_finally(
            [&](const auto& block) { return block.finally_op == number_ || block.finally_end == number_; });
    }

    // The same, for the block that has just returned here. This instruction still counts as part of the try block.
    [[nodiscard]] const zend_op* finally_just_ended() const {
        if (number_ == 0 || op_[-1].opcode != ZEND_FAST_CALL) return nullptr;
        const zend_op* begin = OP_JMP_ADDR(op_ - 1, op_[-1].op1);
        return find_finally([&](const auto& block) { return code_.opcodes + block.finally_op == begin; });
    }

    // Whether a finally block around this instruction was entered by a FAST_CALL that names a lost value.
    [[nodiscard]] bool in_fragile_finally(const zend_execute_data* frame) const {
        return find_finally([&](const auto& block) {
                   if (!inside_finally(block)) return false;
                   const std::uint32_t from = Z_OPLINE_NUM_P(finally_state(frame, code_.opcodes + block.finally_end));
                   return from != kNoReturnAddress && names_lost_value(code_.opcodes + from);
               }) != nullptr;
    }

    [[nodiscard]] bool clean() const {
        return !fills_slot() && !consumes_temporary() && finally_edge() == nullptr && finally_just_ended() == nullptr;
    }

    [[nodiscard]] bool begins_loop() const {
        return std::any_of(op_, static_cast<const zend_op*>(code_.opcodes + code_.last), [this](const zend_op& op) {
            if (op.opcode == ZEND_JMP) return OP_JMP_ADDR(&op, op.op1) == op_;
            return (op.opcode == ZEND_JMPZ || op.opcode == ZEND_JMPNZ) && OP_JMP_ADDR(&op, op.op2) == op_;
        });
    }

    // Whether unwinding from the preceding instruction releases just what is live here.
    [[nodiscard]] bool predecessor_can_throw() const {
        if (number_ == 0 || !completes_before_throwing(op_[-1])) return false;
        for (const zend_try_catch_element& block : blocks()) {
            if (block.try_op == number_ || block.catch_op == number_ || block.finally_op == number_) return false;
        }
        // The only path to such an instruction may be a jump, past code in which the value is gone already.
        const bool frees = op_->opcode == ZEND_FREE || op_->opcode == ZEND_FE_FREE;
        return !frees || live_result() != nullptr || any_range([&](const zend_live_range& range) {
            return slot_of(range) == op_->op1.var && range.start < number_ && number_ <= range.end;
        });
    }

    // The preceding instruction, if the value that it made is still to be used and is not released as a live range.
    [[nodiscard]] const zend_op* live_result() const {
        const zend_op* maker = op_ - 1;
        if (!is_temporary(maker->result_type) || !makes_value(*maker)) return nullptr;
        const std::uint32_t slot = maker->result.var;
        const bool covered = any_range([&](const zend_live_range& range) {
            return slot_of(range) == slot && range.start < number_ && number_ <= range.end;
        });
        const bool used = reads(*op_, slot) || (has_data() && reads(op_[1], slot)) || any_range([&](const auto& range) {
                              return slot_of(range) == slot && range.start == number_;
                          });
        return used && !covered ? maker : nullptr;
    }

    // Calls visit(slot) for each object that `new` has made and whose constructor has not yet returned.
    template <typename Visitor>
    void for_each_unconstructed(Visitor visit) const {
        for (const zend_live_range& range : ranges()) {
            const bool live = range.start <= number_ && number_ < range.end;
            if (live && (range.var & ZEND_LIVE_MASK) == ZEND_LIVE_NEW) visit(slot_of(range));
        }
    }

private:
    [[nodiscard]] std::span<const zend_live_range> ranges() const {
        return {code_.live_range, static_cast<std::size_t>(code_.last_live_range)};
    }

    [[nodiscard]] std::span<const zend_try_catch_element> blocks() const {
        return {code_.try_catch_array, static_cast<std::size_t>(code_.last_try_catch)};
    }

    [[nodiscard]] bool inside_finally(const zend_try_catch_element& block) const {
        return block.finally_op <= number_ && number_ <= block.finally_end;
    }

    template <typename Match>
    [[nodiscard]] const zend_op* find_finally(Match match) const {
        for (const zend_try_catch_element& block : blocks()) {
            if (block.finally_op != 0 && match(block)) return code_.opcodes + block.finally_end;
        }
        return nullptr;
    }

    static std::uint32_t slot_of(const zend_live_range& range) { return range.var & ~std::uint32_t{ZEND_LIVE_MASK}; }

    template <typename Match>
    [[nodiscard]] bool any_range(Match match) const {
        for (const zend_live_range& range : ranges()) {
            if (match(range)) return true;
        }
        return false;
    }

    [[nodiscard]] bool has_data() const { return number_ + 1 < code_.last && op_[1].opcode == ZEND_OP_DATA; }

    [[nodiscard]] bool consumes_temporary() const {
        // A loop's own value stays live, and its other operand is written.
        if (op_->opcode == ZEND_FE_FETCH_R || op_->opcode == ZEND_FE_FETCH_RW) return false;
        return is_temporary(op_->op1_type) || is_temporary(op_->op2_type) ||
               (has_data() && is_temporary(op_[1].op1_type));
    }

    // Unwinding from these reads something that they write.
    [[nodiscard]] bool fills_slot() const {
        switch (op_->opcode) {
            case ZEND_SEND_VAL:
            case ZEND_SEND_VAL_EX:
            case ZEND_SEND_VAR:
            case ZEND_SEND_VAR_EX:
            case ZEND_SEND_REF:
            case ZEND_SEND_FUNC_ARG:
            case ZEND_SEND_VAR_NO_REF:
            case ZEND_SEND_VAR_NO_REF_EX:
            case ZEND_SEND_USER:
            case ZEND_SEND_ARRAY:
            case ZEND_SEND_UNPACK:
            case ZEND_CALLABLE_CONVERT:
            case ZEND_ROPE_INIT:
            case ZEND_ROPE_ADD:
            case ZEND_CATCH:
                return true;
            default:
                return is_call(*op_);
        }
    }

    // Unwinding takes the others to have failed, or they leave the function or a try block.
    static bool completes_before_throwing(const zend_op& op) {
        switch (op.opcode) {
            case ZEND_INIT_FCALL:
            case ZEND_INIT_FCALL_BY_NAME:
            case ZEND_INIT_NS_FCALL_BY_NAME:
            case ZEND_INIT_DYNAMIC_CALL:
            case ZEND_INIT_USER_CALL:
            case ZEND_INIT_METHOD_CALL:
            case ZEND_INIT_STATIC_METHOD_CALL:
#ifdef ZEND_INIT_PARENT_PROPERTY_HOOK_CALL
            case ZEND_INIT_PARENT_PROPERTY_HOOK_CALL:
#endif
            case ZEND_NEW:
            case ZEND_BEGIN_SILENCE:
            case ZEND_FE_RESET_R:
            case ZEND_FE_RESET_RW:
            case ZEND_COPY_TMP:
            case ZEND_FREE:
            case ZEND_FE_FREE:
            case ZEND_FAST_CALL:
            case ZEND_FAST_RET:
            case ZEND_DISCARD_EXCEPTION:
            case ZEND_RETURN:
            case ZEND_RETURN_BY_REF:
            case ZEND_GENERATOR_RETURN:
            case ZEND_VERIFY_RETURN_TYPE:
                return false;
            default:
                return true;
        }
    }

    // The others make a class pointer, or add to something that a live range holds.
    static bool makes_value(const zend_op& op) {
        return op.opcode != ZEND_FETCH_CLASS && op.opcode != ZEND_DECLARE_ANON_CLASS && op.opcode != ZEND_ROPE_INIT &&
               op.opcode != ZEND_ROPE_ADD && op.opcode != ZEND_ADD_ARRAY_ELEMENT && op.opcode != ZEND_ADD_ARRAY_UNPACK;
    }

    const zend_op_array& code_;
    const zend_op* op_;
    std::uint32_t number_;
};

}  // namespace chime::ext
