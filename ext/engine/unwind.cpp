// The engine unwinds a frame as if its current instruction had run and then thrown: operands consumed, argument or rope
// slot filled. But it calls the interrupt hook in three states, and does not say which:
//
//   - between instructions, after a jump or on entry, when the current one has not run;
//   - after a frameless call, when it has;
//   - after each call back into PHP (__toString, a destructor, an iterator), when it is half done.
//
// Only the first is safe: the caller of a callback that has succeeded would leak its result, or skip a destructor. So
// the hook proves that it stands between instructions. A *clean* instruction, which consumes no temporary and fills no
// slot, can then throw itself. Anywhere else the state is the state that the preceding instruction leaves, whichever
// way the code came, so the exception is thrown in that instruction's name.
#include "ext/engine/unwind.hpp"

#include "Zend/zend_generators.h"
#include "ext/engine/jit.hpp"
#include "ext/engine/other_hooks.hpp"
#include "ext/engine/position.hpp"

namespace chime::ext {
namespace {

bool exits_after(const zend_execute_data* frame, const zend_op* finally_end) {
    return is_exit(Z_OBJ_P(finally_state(frame, finally_end)));
}

// The outermost finally block in the frames that were called from `caller`.
struct Finally {
    zend_execute_data* frame = nullptr;
    const zend_op* end = nullptr;
    const zend_execute_data* callee = nullptr;

    explicit Finally(const zend_execute_data* caller) {
        const zend_execute_data* above = nullptr;
        for (zend_execute_data* each = EG(current_execute_data); each != nullptr && each != caller;
             above = each, each = each->prev_execute_data) {
            if (!is_user_frame(each) || !Position(each).in_code()) continue;
            if (const zend_op* found = Position(each).finally_end()) {
                frame = each;
                end = found;
                callee = above;
            }
        }
    }

    // Whether it has called something during which it cannot be handed an exception. A destructor may run while the
    // engine takes the block apart, but a function that the block called cannot.
    [[nodiscard]] bool out_of_reach() const {
        constexpr std::uint32_t kCalledBack = ZEND_CALL_TOP | ZEND_CALL_DYNAMIC;
        if (callee == nullptr) return false;
        return callee->func == nullptr || !is_call(*frame->opline) || exits_after(frame, end) ||
               (ZEND_CALL_INFO(callee) & kCalledBack) == kCalledBack || (ZEND_CALL_INFO(callee) & ZEND_CALL_GENERATOR);
    }
};

// Between instructions, the VM that gcc builds checks again whenever the hook returns. The others do that only once,
// and only after a jump.
#ifdef HAVE_GCC_GLOBAL_REGS
constexpr bool kChecksRepeat = true;
#else
constexpr bool kChecksRepeat = false;
#endif

// The check after a callback comes while its frame is still on the VM stack. This is false only where nothing lies
// above the running frame and its unfinished calls, so never in a generator.
bool may_hold_callback_frame(const zend_execute_data* frame) {
    if (frame->func == nullptr) return true;
    if (is_user_frame(frame) && frame->call != nullptr) frame = frame->call;
    const std::uint32_t size = zend_vm_calc_used_stack(ZEND_CALL_NUM_ARGS(frame), frame->func);
    return reinterpret_cast<const char*>(EG(vm_stack_top)) != reinterpret_cast<const char*>(frame) + size;
}

// Cancels the `return` or `break` that is waiting for a finally block.
void discard_return(zend_execute_data* frame, zval* state, HashTable*& litter) {
    const std::uint32_t from = std::exchange(Z_OPLINE_NUM_P(state), kNoReturnAddress);
    if (from == kNoReturnAddress) return;
    const zend_op& call = frame->func->op_array.opcodes[from];
    if (is_temporary(call.op2_type) && !names_lost_value(&call)) discard(ZEND_CALL_VAR(frame, call.op2.var), litter);
}

// A backtrace shows a frameless call's operands, even from a destructor that runs because one is being freed. It shows
// none once PHP has freed and erased the first.
bool is_freeing_operand(const zend_execute_data* frame) {
    const zend_op* op = frame->opline;
    const std::uint8_t third = op[1].opcode == ZEND_OP_DATA ? op[1].op1_type : IS_UNUSED;
    for (const auto& [type, operand] :
         {std::pair(op->op1_type, op->op1), {op->op2_type, op->op2}, {third, op[1].op1}}) {
        if (!is_temporary(type)) continue;
        const zval* value = ZEND_CALL_VAR(frame, operand.var);
        if (Z_ISUNDEF_P(value)) break;
        if (Z_REFCOUNTED_P(value) && Z_REFCOUNT_P(value) == 0) return true;
        if (Z_TYPE_P(value) == IS_OBJECT && (OBJ_FLAGS(Z_OBJ_P(value)) & IS_OBJ_FREE_CALLED)) return true;
    }
    return false;
}

// PHP swallows an exit() that comes out of such a fiber.
bool in_destroyed_fiber() {
    for (zend_fiber_context* each = EG(current_fiber_context); each != nullptr && each->kind == zend_ce_fiber;
         each = zend_fiber_from_context(each)->caller) {
        if (zend_fiber_from_context(each)->flags & ZEND_FIBER_FLAG_DESTROYED) return true;
    }
    return false;
}

// An instruction that has called back into PHP, as for a destructor, may go on without looking for an exception. One
// that a signal has interrupted may not be able to throw.
bool can_unwind_to_exit(const zend_execute_data* top) {
    if (in_destroyed_fiber() || in_signal_handler() || in_fragile_finally_below(nullptr) ||
        destructing_below(nullptr) != nullptr)
        return false;
    if (!is_user_frame(top)) return true;
    return !jit::compiles() && Position(top).in_code() && Position(top).clean() && !may_hold_callback_frame(top);
}

// As unwinding does, so that no destructor meets an object that is half made.
void fail_constructors() {
    for (const zend_execute_data* each = EG(current_execute_data); each != nullptr; each = each->prev_execute_data) {
        if (!is_user_frame(each) || !Position(each).in_code()) continue;
        Position(each).for_each_unconstructed(
            [&](std::uint32_t slot) { zend_object_store_ctor_failed(Z_OBJ_P(ZEND_CALL_VAR(each, slot))); });
    }
}

}  // namespace

// The hook raises the interrupt, and between instructions it is called again in the same place. So it is after two
// callbacks from one instruction, but popping a callback's frame resets the top of the VM stack, and a mark made by
// moving the top does not survive that. A mark that no call follows up stays until its frame ends, so it is made as
// late as the VM allows. One mark is no whole number of slots, and two outgrow the frame of any internal callback. A
// user's callback is checked on entry, which ends the proof.
Landing Landing::prove_place(const Probe& last, const zend_execute_data* frame) {
    constexpr std::ptrdiff_t kMark = 3 * sizeof(zval) + sizeof(zval) / 2;
    char* const top = reinterpret_cast<char*>(EG(vm_stack_top));
    const bool same = last.frame == frame && last.opline == frame->opline && last.stack_top == EG(vm_stack_top);
    if (same && last.marked) {
        EG(vm_stack_top) = reinterpret_cast<zval*>(top - kMark);
        return Landing(kThrow);
    }
    const bool doubtful = may_hold_callback_frame(frame);
    if (same && !doubtful) return Landing(kThrow);
    const bool mark = doubtful && (same || !kChecksRepeat);
    if (mark && reinterpret_cast<char*>(EG(vm_stack_end)) - top < kMark) return Landing(kNotNow);
    if (mark) EG(vm_stack_top) = reinterpret_cast<zval*>(top + kMark);
    return Landing(Probe{nullptr, frame, frame->opline, EG(vm_stack_top), mark});
}

Landing Landing::between_instructions(zend_execute_data* frame) {
    const Position here(frame);
    if (const zend_op* end = here.finally_just_ended()) return Landing(kThrow, frame, end);
    if (const zend_op* end = here.finally_edge()) return Landing(kAfterFinally, frame, end);
    if (here.clean()) return Landing(kThrow);
    const zend_op* op = frame->opline;
    if (op->opcode == ZEND_ROPE_INIT && !is_temporary(op->op2_type)) return Landing(kThrow, frame, op);
    return here.predecessor_can_throw() ? Landing(kThrow, frame, op - 1) : Landing(kNotHere);
}

Landing Landing::find(const Probe* last, const zend_execute_data* spare_below) {
    zend_execute_data* top = EG(current_execute_data);
    if (top == nullptr || is_exit(EG(exception)) || !backtrace_is_safe()) return Landing(kNotNow);

    // Even to make the exception is unsafe elsewhere: after a frameless call, a backtrace reads the freed operands.
    const bool hook_in_code = last != nullptr && is_user_frame(top);
    const jit::Caller caller = hook_in_code ? jit::caller_of_hook(last->hook_return) : jit::Caller::kInterpreter;
    const bool compiled = caller == jit::Caller::kCompiledCode;
    if (hook_in_code && (compiled || !kChecksRepeat)) {
        // It may have just run a frameless call. That makes no difference only at the start of a statement, where there
        // are neither temporaries nor unfinished calls, and it is needed only at the start of a loop.
        if (is_frameless(*top->opline) && !Position(top).begins_loop()) return Landing(kLookAgain);
    }
    if (hook_in_code && !compiled) {
        if (const Landing proof = prove_place(*last, top); proof.kind_ != kThrow) return proof;
    }

    const Finally finally(spare_below != nullptr ? spare_below : top);
    if (finally.out_of_reach()) return Landing(kNotNow);
    if (finally.callee != nullptr) return Landing(kAfterFinally, finally.frame, finally.end);
    if (last != nullptr && !is_user_frame(top) && may_hold_callback_frame(top)) return Landing(kLookAgain);
    const bool may_throw = last == nullptr || !is_user_frame(top) || EG(exception) != nullptr;
    if (may_throw) return Landing(finally.frame == nullptr ? kThrow : kNotNow);
    if (!Position(top).in_code()) return Landing(kNotNow);

    // A `return` in a finally block has left that block by the time that it has run an outer one.
    const zend_op* ended = Position(top).finally_just_ended();
    const bool still_inside = finally.frame != nullptr && (ended == nullptr || ended < finally.end);
    const Landing landing = still_inside ? Landing(kAfterFinally, top, finally.end) : between_instructions(top);
    if (landing.kind_ == kAfterFinally && exits_after(top, landing.opline_)) return Landing(kNotNow);
    // Compiled code that has called a jump's handler, as for `?:`, would take a throw for the jump's other branch.
    return landing.kind_ == kThrow && caller == jit::Caller::kItsHelper ? Landing(kNotHere) : landing;
}

bool Landing::spares(const zend_execute_data* call) const {
    if (kind_ != kAfterFinally) return false;
    while (call != nullptr && call != frame_) call = call->prev_execute_data;
    return call != nullptr;
}

void Landing::deliver(zend_object* exception, HashTable*& litter) const {
    if (kind_ == kAfterFinally) {
        zval* state = finally_state(frame_, opline_);
        discard_return(frame_, state, litter);
        zend_exception_set_previous(exception, Z_OBJ_P(state));
        Z_OBJ_P(state) = exception;
        return;
    }
    if (EG(exception) != nullptr) {
        // The frame is unwinding already, or is about to compare the exception with a catch block's classes.
        zend_exception_set_previous(exception, std::exchange(EG(exception), exception));
        return;
    }
    if (frame_ != nullptr) {
        if (opline_->opcode == ZEND_FAST_RET) {
            discard_return(frame_, finally_state(frame_, opline_), litter);
        } else if (opline_ == frame_->opline) {
            *reinterpret_cast<zend_string**>(ZEND_CALL_VAR(frame_, opline_->result.var)) = ZSTR_EMPTY_ALLOC();
        } else if (Position(frame_).live_result() != nullptr) {
            discard(ZEND_CALL_VAR(frame_, opline_->result.var), litter);
        }
        frame_->opline = opline_;
    }
    zend_throw_exception_internal(exception);
}

void discard(zval* value, HashTable*& litter) {
    if (Z_REFCOUNTED_P(value)) {
        if (litter == nullptr) litter = zend_new_array(0);
        zend_hash_next_index_insert(litter, value);
    }
    ZVAL_UNDEF(value);
}

bool backtrace_is_safe() {
    const zend_execute_data* top = EG(current_execute_data);
    for (const zend_execute_data* each = top; each != nullptr; each = each->prev_execute_data) {
        if (!is_user_frame(each)) continue;
        // On its way into __call(), a frame has its arguments where a backtrace does not look for them.
        if (each->func->common.fn_flags & ZEND_ACC_CALL_VIA_TRAMPOLINE) return false;
        if (each == top || !is_frameless(*each->opline)) continue;
        if (may_have_freed_operands(each) || is_freeing_operand(each)) return false;
    }
    return true;
}

bool in_finally_below(const zend_execute_data* caller) { return Finally(caller).frame != nullptr; }

bool finally_is_out_of_reach(const zend_execute_data* caller) { return Finally(caller).out_of_reach(); }

bool in_fragile_finally_below(const zend_execute_data* caller) {
    for (const zend_execute_data* each = EG(current_execute_data); each != nullptr && each != caller;
         each = each->prev_execute_data) {
        if (is_user_frame(each) && Position(each).in_code() && Position(each).in_fragile_finally(each)) return true;
    }
    return false;
}

zend_object* destructing_below(const zend_execute_data* caller) {
    zend_object* object = nullptr;
    for (zend_execute_data* each = EG(current_execute_data); each != nullptr && each != caller;
         each = each->prev_execute_data) {
        if (!is_user_frame(each)) continue;
        if (ZEND_CALL_INFO(each) & ZEND_CALL_GENERATOR) {
            auto* generator = reinterpret_cast<zend_generator*>(each->return_value);
            if (generator->flags & ZEND_GENERATOR_FORCED_CLOSE) object = &generator->std;
        } else if (Z_TYPE(each->This) == IS_OBJECT && Z_OBJCE(each->This)->destructor == each->func) {
            object = Z_OBJ(each->This);
        }
    }
    return object;
}

// After the hook, PHP erases the result of the instruction that threw the pending exception. A finally block passes one
// on without naming that instruction, so the name may be another function's, and its result any variable of this one.
void forget_stale_throw(const zend_execute_data* frame) {
    if (EG(exception) != nullptr && is_user_frame(frame) && frame->opline->opcode == ZEND_CATCH) {
        EG(opline_before_exception) = frame->opline;
    }
}

zend_object** exception_in_flight() {
    if (EG(exception) != nullptr) return &EG(exception);
    zend_execute_data* top = EG(current_execute_data);
    if (!is_user_frame(top) || !Position(top).in_code()) return nullptr;
    const zend_op* end = Position(top).finally_edge();
    return end != nullptr && Z_OBJ_P(finally_state(top, end)) != nullptr ? &Z_OBJ_P(finally_state(top, end)) : nullptr;
}

bool exit_is_under_way() {
    const std::span objects(EG(objects_store).object_buckets + 1, EG(objects_store).top - 1);
    return std::any_of(objects.begin(), objects.end(),
                       [](const zend_object* object) { return IS_OBJ_VALID(object) && is_exit(object); });
}

void exit_script() {
    const bool unwinding = EG(exception) != nullptr;
    if (unwinding) OBJ_RELEASE(std::exchange(EG(exception), nullptr));
    const zend_execute_data* top = EG(current_execute_data);
    // Where the frames cannot be unwound as they stand, they are left behind as after a fatal error. Destructors still
    // run.
    if (top == nullptr || (unwinding && is_user_frame(top)) || !can_unwind_to_exit(top)) {
        fail_constructors();
        zend_bailout();
    }
    zend_throw_unwind_exit();
}

}  // namespace chime::ext
