#include "ext/engine/signals.hpp"

#include <atomic>
#include <csignal>

#include "ext/engine/override.hpp"

namespace chime::ext {
namespace {

CHIME_THREAD_LOCAL volatile std::sig_atomic_t handled = 0;
CHIME_THREAD_LOCAL volatile std::sig_atomic_t interrupting = 0;

#ifndef PHP_WIN32
zif_handler original_pcntl_signal = nullptr;
std::atomic<void (*)(int, siginfo_t*, void*)> pcntl_handler = nullptr;  // the same for every signal

template <bool kRestarts>
void count_and_forward(int number, siginfo_t* info, void* context) {
    if (!kRestarts) interrupting = (interrupting + 1) & 0xffffff;
    handled = (handled + 1) & 0xffffff;
    pcntl_handler.load()(number, info, context);
}

// pcntl takes the handler away again when the request ends.
ZEND_NAMED_FUNCTION(pcntl_signal) {
    original_pcntl_signal(INTERNAL_FUNCTION_PARAM_PASSTHRU);
    if (Z_TYPE_P(return_value) != IS_TRUE || Z_TYPE_P(ZEND_CALL_ARG(execute_data, 2)) == IS_LONG) return;
    const auto number = static_cast<int>(zval_get_long(ZEND_CALL_ARG(execute_data, 1)));
    struct sigaction action {};
    zend_sigaction(number, nullptr, &action);
    if (!(action.sa_flags & SA_SIGINFO)) return;
    pcntl_handler = action.sa_sigaction;
    action.sa_sigaction = action.sa_flags & SA_RESTART ? count_and_forward<true> : count_and_forward<false>;
    zend_sigaction(number, &action, nullptr);
}
#endif

}  // namespace

void count_signals() {
#ifndef PHP_WIN32
    override_function("pcntl_signal", pcntl_signal, original_pcntl_signal);
#endif
}

unsigned signals_handled() { return static_cast<unsigned>(handled); }

unsigned interrupting_signals_handled() { return static_cast<unsigned>(interrupting); }

void handle_interrupt() {
    zend_atomic_bool_store_ex(&EG(vm_interrupt), false);
    if (zend_atomic_bool_load_ex(&EG(timed_out))) zend_timeout();
    zend_interrupt_function(EG(current_execute_data));
}

}  // namespace chime::ext
