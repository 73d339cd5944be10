// Starting to unwind PHP code from outside it.
#pragma once

#include "ext/engine/php.hpp"

namespace chime::ext {

// What the interrupt hook saw when it last asked to look again.
struct Probe {
    const void* hook_return = nullptr;  // the present call's, which the hook sets
    const zend_execute_data* frame = nullptr;
    const zend_op* opline = nullptr;
    const zval* stack_top = nullptr;
    bool marked = false;
};

// Where an exception would enter the running code.
class Landing {
public:
    enum Kind : std::uint8_t {
        kNotNow,     // try again in a while
        kNotHere,    // the next check will do, but this one would be repeated at once
        kLookAgain,  // try again at the very next check
        kThrow,
        kAfterFinally,  // a finally block runs, and throws the exception when it ends
    };

    // `last` is null for a caller that may throw anyway, as any function may, and is given by the interrupt hook.
    // With `spare_below`, finally blocks in the frames that were called from that one are left to finish.
    static Landing find(const Probe* last, const zend_execute_data* spare_below);

    [[nodiscard]] Kind kind() const { return kind_; }

    // Whether that call is part of the finally block that is left to finish.
    [[nodiscard]] bool spares(const zend_execute_data* call) const;

    // With kLookAgain: what to give find() at that check.
    [[nodiscard]] const Probe& probe() const { return probe_; }

    // Takes over the exception. Values that the interrupted code would have consumed are added to `litter`, so that no
    // destructor runs here.
    void deliver(zend_object* exception, HashTable*& litter) const;

private:
    explicit Landing(Kind kind, zend_execute_data* frame = nullptr, const zend_op* opline = nullptr)
        : kind_(kind), frame_(frame), opline_(opline) {}

    explicit Landing(const Probe& probe) : Landing(kLookAgain) { probe_ = probe; }

    static Landing prove_place(const Probe& last, const zend_execute_data* frame);
    static Landing between_instructions(zend_execute_data* frame);

    Kind kind_;
    zend_execute_data* frame_;  // null when the exception is simply thrown
    const zend_op* opline_;     // the instruction that is to have thrown it
    Probe probe_;
};

// Moves a value into `litter`, which is made if need be.
void discard(zval* value, HashTable*& litter);

// Whether an exception can be made here, as far as the frames below the top one go.
bool backtrace_is_safe();

// Whether a frame that was called from `caller` is inside a finally block.
bool in_finally_below(const zend_execute_data* caller);

// The same, if for now that block cannot be handed an exception to throw at its end.
bool finally_is_out_of_reach(const zend_execute_data* caller);

// The same for a block that PHP cannot leave by an exception without corrupting its memory. A landing after the block
// cures that.
bool in_fragile_finally_below(const zend_execute_data* caller);

// The object of the outermost destructor among the frames that were called from `caller`, or null.
// A generator that runs its finally blocks because it is being destroyed counts as one.
zend_object* destructing_below(const zend_execute_data* caller);

// The last thing that the interrupt hook does.
void forget_stale_throw(const zend_execute_data* frame);

// At the first check after a function has thrown: where the engine keeps that exception now, or null.
zend_object** exception_in_flight();

// Whether exit() or the destruction of a fiber is unwinding, even below the running code. It looks at every object.
bool exit_is_under_way();

// Ends the script from wherever it stands, as exit() does. It may not return.
void exit_script();

}  // namespace chime::ext
