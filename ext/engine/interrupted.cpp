#include "ext/engine/interrupted.hpp"

#include <cerrno>
#include <utility>

#include "ext/engine/host.hpp"
#include "ext/engine/other_hooks.hpp"
#include "ext/engine/unwind.hpp"

extern "C" {
#include "ext/json/php_json.h"
#include "ext/pcre/php_pcre.h"
#include "ext/standard/basic_functions.h"
}

namespace chime::ext {
namespace {

// The nameplate of the callbacks' frame, as backtraces show it.
zend_function timer_function;

const zend_module_entry* json_module = nullptr;

zend_json_globals& json() { return globals_of<zend_json_globals>(*json_module); }

// PHP 8.2 does not tell whether its collector runs.
int (*previous_collector)() = nullptr;
thread_local bool collecting = false;

int collect() {
    const bool outer = std::exchange(collecting, true);
    volatile int collected = 0;
    with_cleanup([&] { collected = previous_collector(); }, [&] { collecting = outer; });
    return collected;
}

const zval* passed_argument(zend_execute_data* frame, std::uint32_t index) {
    const zend_op_array& code = frame->func->op_array;
    if (index < code.num_args) return ZEND_CALL_VAR_NUM(frame, index);
    return ZEND_CALL_VAR_NUM(frame, code.last_var + code.T + (index - code.num_args));
}

// PHP unsets the error handler while it runs, but so does set_error_handler(null). The handler's frame tells the two
// apart: the engine called it, with a level, a message, a file and a line.
bool in_error_handler() {
    if (!error_handler_is_unset()) return false;
    for (zend_execute_data* frame = EG(current_execute_data); frame != nullptr; frame = frame->prev_execute_data) {
        if (is_user_frame(frame) && (ZEND_CALL_INFO(frame) & ZEND_CALL_TOP) && ZEND_CALL_NUM_ARGS(frame) == 4 &&
            ((frame->func->common.fn_flags & ZEND_ACC_VARIADIC) || Z_TYPE_P(passed_argument(frame, 0)) == IS_LONG) &&
            Z_TYPE_P(passed_argument(frame, 2)) == IS_STRING && Z_TYPE_P(passed_argument(frame, 3)) == IS_LONG) {
            return true;
        }
    }
    return false;
}

bool engine_is_free() {
    return EG(active) && !collecting && !CG(in_compilation) && !EG(record_errors) && !is_exit(EG(exception)) &&
           !(php_output_get_status() & PHP_OUTPUT_LOCKED);
}

// `@` lowers the level but not the setting.
int unsilenced_error_reporting() {
    if (!E_HAS_ONLY_FATAL_ERRORS(EG(error_reporting))) return EG(error_reporting);
    const char* level = zend_ini_string_ex("error_reporting", sizeof("error_reporting") - 1, 0, nullptr);
    return level == nullptr ? E_ALL : static_cast<int>(ZEND_STRTOL(level, nullptr, 10));
}

void replace(zend_string*& slot, zend_string* value) {
    if (slot != nullptr) zend_string_release(slot);
    slot = value;
}

}  // namespace

void watch_collector() { previous_collector = std::exchange(gc_collect_cycles, collect); }

void unwatch_collector() { gc_collect_cycles = previous_collector; }

bool error_handler_is_unset() {
    return Z_ISUNDEF(EG(user_error_handler)) && !zend_stack_is_empty(&EG(user_error_handlers));
}

bool engine_allows_throw() { return engine_is_free() && !in_signal_handler(); }

bool engine_allows_callbacks() {
    const bool autoloading = EG(in_autoload) != nullptr && zend_hash_num_elements(EG(in_autoload)) > 0;
    return engine_is_free() && !autoloading && !in_error_handler() && backtrace_is_safe();
}

void Interrupted::startup() {
    json_module = static_cast<zend_module_entry*>(zend_hash_str_find_ptr(&module_registry, ZEND_STRL("json")));
    timer_function = {};
    timer_function.type = ZEND_INTERNAL_FUNCTION;
    timer_function.common.function_name = zend_string_init_interned("{timer}", sizeof("{timer}") - 1, true);
}

void Interrupted::suspend() {
    errno_ = errno;
    exception_ = std::exchange(EG(exception), nullptr);
    opline_before_exception_ = EG(opline_before_exception);
    zend_replace_error_handling(EH_NORMAL, nullptr, &handling_);
    error_message_ = std::exchange(PG(last_error_message), nullptr);
    error_file_ = std::exchange(PG(last_error_file), nullptr);
    error_type_ = PG(last_error_type);
    error_line_ = PG(last_error_lineno);
    error_reporting_ = std::exchange(EG(error_reporting), unsilenced_error_reporting());
    json_error_ = json().error_code;
    json_depth_ = json().encoder_depth;
    json_max_depth_ = json().encode_max_depth;
    preg_error_ = PCRE_G(error_code);
    ++BG(serialize_lock);
    zend_fiber_switch_block();

    stand_in_.hide(EG(current_execute_data));
    frame_ = {};
    frame_.func = &timer_function;
    frame_.prev_execute_data = std::exchange(EG(current_execute_data), &frame_);
}

void Interrupted::resume() {
    EG(current_execute_data) = frame_.prev_execute_data;
    stand_in_.reveal(frame_.prev_execute_data);

    abandon();
    PCRE_G(error_code) = static_cast<php_pcre_error_code>(preg_error_);
    json().encode_max_depth = json_max_depth_;
    json().encoder_depth = json_depth_;
    json().error_code = static_cast<php_json_error_code>(json_error_);
    EG(error_reporting) = error_reporting_;
    PG(last_error_lineno) = error_line_;
    PG(last_error_type) = error_type_;
    replace(PG(last_error_file), error_file_);
    replace(PG(last_error_message), error_message_);
    zend_restore_error_handling(&handling_);
    EG(opline_before_exception) = opline_before_exception_;
    EG(exception) = exception_;
    errno = errno_;
}

void Interrupted::abandon() {
    zend_fiber_switch_unblock();
    if (BG(serialize_lock) > 0) --BG(serialize_lock);
}

}  // namespace chime::ext
