// A PHP extension for tests that decides which of the engine's interrupt checks Chime gets to see.
// Every instruction raises the interrupt, so that each check calls the hook and can be counted. Chime's alarm stays
// rung while its interrupts are swallowed. One thread only, and no JIT: that refuses to run beside opcode handlers.
#include <chrono>
#include <thread>
#include <utility>

#include "php.h"

namespace {

enum class State : std::uint8_t { kOff, kHolding, kCounting };

State state = State::kOff;
bool rang = false;
bool following = false;  // Chime has asked for the next check too
zend_long checks = 0;
zend_long next_pass = 0;
zend_long passes_left = 0;
zend_long stride = 0;
void (*chime_hook)(zend_execute_data*) = nullptr;

void raise_interrupt() { zend_atomic_bool_store_ex(&EG(vm_interrupt), true); }

bool await_monitor(std::chrono::microseconds patience) {
    const auto end = std::chrono::steady_clock::now() + patience;
    while (!zend_atomic_bool_exchange_ex(&EG(vm_interrupt), false)) {
        if (std::chrono::steady_clock::now() > end) return false;
        std::this_thread::sleep_for(std::chrono::microseconds(10));
    }
    return true;
}

int on_instruction(zend_execute_data* /*frame*/) {
    if (state == State::kCounting) raise_interrupt();
    return ZEND_USER_OPCODE_DISPATCH;
}

// For a check that Chime does not see, this does the work of its forget_stale_throw().
void swallow(const zend_execute_data* frame) {
    const bool in_code = frame != nullptr && frame->func != nullptr && ZEND_USER_CODE(frame->func->type);
    if (in_code && frame->opline->opcode == ZEND_CATCH) EG(opline_before_exception) = frame->opline;
}

void on_interrupt(zend_execute_data* frame) {
    if (state == State::kOff) return chime_hook(frame);
    if (state == State::kHolding) {
        rang = true;
        return swallow(frame);
    }
    if (!following) {
        if (++checks != next_pass || passes_left == 0) return swallow(frame);
        next_pass += --passes_left % 2 == 1 ? 1 : stride;
    }
    chime_hook(frame);
    following = zend_atomic_bool_load_ex(&EG(vm_interrupt));
    // No alarm comes while the deadline is held off or belongs to another fiber.
    if (!following && passes_left > 0) await_monitor(std::chrono::microseconds(500));
}

// stepper_hold(): swallows interrupts from now on.
ZEND_FUNCTION(stepper_hold) {
    ZEND_PARSE_PARAMETERS_NONE();
    state = State::kHolding;
    rang = following = false;
    checks = 0;
}

// stepper_count($first, $passes, $stride): lets $passes checks through, from number $first on. They come in adjacent
// pairs that lie $stride apart, and each waits for Chime's alarm.
ZEND_FUNCTION(stepper_count) {
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "lll", &next_pass, &passes_left, &stride) == FAILURE) return;
    if (passes_left > 0 && !rang && !await_monitor(std::chrono::seconds(30))) {
        zend_error_noreturn(E_ERROR, "Chime's alarm did not ring");
    }
    state = State::kCounting;
}

// stepper_stop(): returns how many checks there were.
ZEND_FUNCTION(stepper_stop) {
    state = State::kOff;
    raise_interrupt();
    RETURN_LONG(checks);
}

ZEND_BEGIN_ARG_INFO_EX(arguments, 0, 0, 0)
ZEND_ARG_VARIADIC_INFO(0, arguments)
ZEND_END_ARG_INFO()

const zend_function_entry kFunctions[] = {ZEND_FE(stepper_hold, arguments) ZEND_FE(stepper_count, arguments)
                                              ZEND_FE(stepper_stop, arguments) ZEND_FE_END};

zend_result startup(int /*type*/, int /*module_number*/) {
    for (int opcode = 0; opcode <= ZEND_VM_LAST_OPCODE; ++opcode) {
        if (opcode != ZEND_USER_OPCODE) zend_set_user_opcode_handler(static_cast<zend_uchar>(opcode), on_instruction);
    }
    return SUCCESS;
}

// Chime's hook goes in after every module has started.
zend_result begin_request(int /*type*/, int /*module_number*/) {
    chime_hook = std::exchange(zend_interrupt_function, on_interrupt);
    return chime_hook == nullptr ? FAILURE : SUCCESS;
}

zend_result end_request(int /*type*/, int /*module_number*/) {
    zend_interrupt_function = chime_hook;
    return SUCCESS;
}

zend_module_entry stepper_module_entry = {
    STANDARD_MODULE_HEADER, "stepper",   kFunctions, startup, nullptr,
    begin_request,          end_request, nullptr,    "1",     STANDARD_MODULE_PROPERTIES};

}  // namespace

#ifdef ZTS
ZEND_TSRMLS_CACHE_DEFINE()
#endif

extern "C" zend_module_entry* get_module() {
#ifdef ZTS
    ZEND_TSRMLS_CACHE_UPDATE();
#endif
    return &stepper_module_entry;
}
