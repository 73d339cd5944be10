// curl_exec() keeps a handle's connections only if libcurl itself does the waiting. So a deadline becomes the
// transfer's timeout, and callbacks run from its progress function, which libcurl calls at least once a second.
//
// libcurl cannot be asked for an option's value, so the user's are noted as they are set. Setting an option clears
// curl_errno(), so they are put back only when the handle is next used.
#include "ext/io/curl.hpp"

#include <mutex>

#include "ext/deadlines/cancel.hpp"
#include "ext/engine/override.hpp"
#include "ext/timers/dispatch.hpp"
#include "ext/wait.hpp"

namespace chime::ext {
namespace {

enum Option : zend_long {
    kTimeout = 13,
    kNoProgress = 43,
    kTimeoutMillis = 155,
    kProgressFunction = 20056,
    kTransferInfoFunction = 20219,
};

struct {
    zif_handler setopt, setopt_array, reset, copy_handle, exec, multi_add_handle, multi_select;
} original;

zend_class_entry* handle_class = nullptr;

// A handle that has notes is known by these handlers, so a new object that reuses its number starts without any.
zend_object_handlers noted_handlers;
const zend_object_handlers* curl_handlers = nullptr;  // known once there has been a handle
std::mutex handlers_mutex;
zend_function progress_function;

struct Notes {
    zend_long timeout_millis;  // the user's; zero for none
    bool own_progress;         // the user's progress function runs PHP code, and callbacks with it
    bool timeout_changed;
    bool progress_changed;
    bool busy;
};

Notes* find_notes(const zend_object* handle) {
    const HashTable* all = handle->handlers == &noted_handlers ? Thread::peek()->curl_notes : nullptr;
    const zval* entry = all != nullptr ? zend_hash_index_find(all, handle->handle) : nullptr;
    return entry != nullptr ? static_cast<Notes*>(Z_PTR_P(entry)) : nullptr;
}

void copy_notes(const zend_object* from, zend_object* to);

void mark_as_noted(zend_object* handle) {
    const std::lock_guard lock(handlers_mutex);
    if (curl_handlers == nullptr) {
        curl_handlers = handle->handlers;
        noted_handlers = *curl_handlers;
        noted_handlers.clone_obj = [](zend_object* from) {
            zend_object* copy = curl_handlers->clone_obj(from);
            copy_notes(from, copy);
            return copy;
        };
    }
    handle->handlers = &noted_handlers;
}

Notes& notes_of(zend_object* handle) {
    if (Notes* notes = find_notes(handle)) return *notes;
    HashTable*& all = Thread::current().curl_notes;
    if (all == nullptr) {
        all = zend_new_array(0);
        all->pDestructor = [](zval* entry) { efree(Z_PTR_P(entry)); };
    }
    mark_as_noted(handle);
    return *static_cast<Notes*>(zend_hash_index_update_ptr(all, handle->handle, ecalloc(1, sizeof(Notes))));
}

void copy_notes(const zend_object* from, zend_object* to) {
    const Notes* notes = find_notes(from);
    if (notes == nullptr) return;
    notes_of(to) = *notes;
    notes_of(to).busy = false;
}

zend_object* handle_in(zend_execute_data* call, std::uint32_t argument) {
    if (ZEND_CALL_NUM_ARGS(call) < argument) return nullptr;
    const zval* value = ZEND_CALL_ARG(call, argument);
    return Z_TYPE_P(value) == IS_OBJECT && Z_OBJCE_P(value) == handle_class ? Z_OBJ_P(value) : nullptr;
}

void set_option(zend_object* handle, Option option, const zval& value) {
    zval object;
    zval name;
    zval result;
    ZVAL_OBJ(&object, handle);
    ZVAL_LONG(&name, option);
    call_handler(original.setopt, {object, name, value}, &result);
}

void set_option(zend_object* handle, Option option, zend_long number) {
    zval value;
    ZVAL_LONG(&value, number);
    set_option(handle, option, value);
}

void restore_options(zend_object* handle) {
    Notes* notes = handle != nullptr ? find_notes(handle) : nullptr;
    if (notes == nullptr || notes->busy) return;
    if (std::exchange(notes->timeout_changed, false)) set_option(handle, kTimeoutMillis, notes->timeout_millis);
    if (std::exchange(notes->progress_changed, false)) set_option(handle, kNoProgress, 1);
}

void note_option(zend_object* handle, zend_long option, zval* value) {
    ZVAL_DEREF(value);
    if (option == kTimeout || option == kTimeoutMillis) {
        const zend_long unit = option == kTimeout ? 1000 : 1;
        const zend_long count = Z_TYPE_P(value) == IS_OBJECT ? 1 : zval_get_long(value);
        if (count >= 0) notes_of(handle).timeout_millis = std::min<zend_long>(count, INT_MAX / unit) * unit;
    } else if (option == kNoProgress
                   ? !zend_is_true(value)
                   : (option == kProgressFunction || option == kTransferInfoFunction) && Z_TYPE_P(value) != IS_NULL) {
        notes_of(handle).own_progress = true;
    }
}

// False, with an Error, for a callback that would change a handle under the transfer that it has interrupted.
bool prepare(zend_object* handle) {
    const Notes* notes = handle != nullptr ? find_notes(handle) : nullptr;
    if (notes != nullptr && notes->busy && Thread::peek()->in_callback) {
        zend_throw_error(nullptr, "A timer's callback cannot use the curl handle that the interrupted code is using");
        return false;
    }
    restore_options(handle);
    return true;
}

ZEND_NAMED_FUNCTION(curl_setopt) {
    zend_object* handle = handle_in(execute_data, 1);
    if (!prepare(handle)) return;
    original.setopt(INTERNAL_FUNCTION_PARAM_PASSTHRU);
    if (Z_TYPE_P(return_value) != IS_TRUE) return;
    note_option(handle, zval_get_long(ZEND_CALL_ARG(execute_data, 2)), ZEND_CALL_ARG(execute_data, 3));
}

ZEND_NAMED_FUNCTION(curl_setopt_array) {
    zend_object* handle = handle_in(execute_data, 1);
    if (!prepare(handle)) return;
    original.setopt_array(INTERNAL_FUNCTION_PARAM_PASSTHRU);
    if (handle == nullptr || ZEND_NUM_ARGS() != 2 || Z_TYPE_P(ZEND_CALL_ARG(execute_data, 2)) != IS_ARRAY) return;
    zend_ulong option = 0;
    zval* value = nullptr;
    ZEND_HASH_FOREACH_NUM_KEY_VAL(Z_ARRVAL_P(ZEND_CALL_ARG(execute_data, 2)), option, value) {
        note_option(handle, static_cast<zend_long>(option), value);
    }
    ZEND_HASH_FOREACH_END();
}

ZEND_NAMED_FUNCTION(curl_reset) {
    zend_object* handle = handle_in(execute_data, 1);
    if (!prepare(handle)) return;
    original.reset(INTERNAL_FUNCTION_PARAM_PASSTHRU);
    if (Notes* notes = EG(exception) == nullptr ? find_notes(handle) : nullptr) *notes = {};
}

ZEND_NAMED_FUNCTION(curl_copy_handle) {
    original.copy_handle(INTERNAL_FUNCTION_PARAM_PASSTHRU);
    if (Z_TYPE_P(return_value) == IS_OBJECT) copy_notes(handle_in(execute_data, 1), Z_OBJ_P(return_value));
}

ZEND_NAMED_FUNCTION(curl_multi_add_handle) {
    if (prepare(handle_in(execute_data, 2))) original.multi_add_handle(INTERNAL_FUNCTION_PARAM_PASSTHRU);
}

// An exception would not stop the transfer, so exit() is held back and the transfer is told to stop.
ZEND_NAMED_FUNCTION(on_progress) {
    static_cast<void>(execute_data);
    Thread* thread = Thread::active();
    if (thread != nullptr) preempt(*thread);
    const bool exits = is_exit(EG(exception));
    if (exits) thread->held_exit = std::exchange(EG(exception), nullptr);
    RETURN_LONG(exits ? 1 : 0);
}

void watch_progress(zend_object* handle) {
    zval closure;
    zend_create_fake_closure(&closure, &progress_function, nullptr, nullptr, nullptr);
    set_option(handle, kProgressFunction, closure);
    set_option(handle, kNoProgress, 0);
    zval_ptr_dtor(&closure);
}

ZEND_NAMED_FUNCTION(curl_exec) {
    zend_object* handle = handle_in(execute_data, 1);
    if (!prepare(handle)) return;
    Thread* thread = handle != nullptr ? attentive_thread() : nullptr;
    if (thread == nullptr || notes_of(handle).busy) return original.exec(INTERNAL_FUNCTION_PARAM_PASSTHRU);

    Notes& notes = notes_of(handle);
    if (const Nanos left = time_left(thread->clock.to_monotonic(next_cut(*thread)), platform::monotonic_now());
        left / kMillisecond < (notes.timeout_millis > 0 ? notes.timeout_millis : INT_MAX) - 2) {
        // libcurl rounds to milliseconds, and must not give up before the deadline.
        set_option(handle, kTimeoutMillis, static_cast<zend_long>(left / kMillisecond + 2));
        notes.timeout_changed = true;
    }
    if (!notes.own_progress && !thread->lanes[kPreemptive].empty()) {
        watch_progress(handle);
        notes.progress_changed = true;
    }
    notes.busy = true;
    with_cleanup([&] { original.exec(INTERNAL_FUNCTION_PARAM_PASSTHRU); }, [&] { notes.busy = false; });
    if (zend_object* exit = std::exchange(thread->held_exit, nullptr)) {
        zend_clear_exception();
        EG(exception) = exit;
    } else if (thread->deadlines.any()) {
        cancel_call(*thread);
    }
}

// PHP's function waits in slices, each until the next timer.
struct MultiSelect {
    zval* multi;
    zval* result;

    static platform::Wake block(void* self, Nanos timeout) {
        const auto& [multi, result] = *static_cast<MultiSelect*>(self);
        const Nanos millis = (std::min(timeout, kSecond) + kMillisecond - 1) / kMillisecond;
        zval seconds;
        ZVAL_DOUBLE(&seconds, (static_cast<double>(millis) + 0.5) / 1000);
        const Nanos start = platform::monotonic_now();
        call_handler(original.multi_select, {*multi, seconds}, result);
        // It returns early, with zero, when libcurl has work of its own to do.
        const bool early = platform::monotonic_now() - start < millis * kMillisecond;
        return early || Z_TYPE_P(result) != IS_LONG || Z_LVAL_P(result) != 0 ? platform::Wake::kReady
                                                                             : platform::Wake::kElapsed;
    }
};

ZEND_NAMED_FUNCTION(curl_multi_select) {
    Thread* thread = ZEND_NUM_ARGS() == 1 || ZEND_NUM_ARGS() == 2 ? attentive_thread() : nullptr;
    double seconds = 1;
    // Converting null is deprecated, which only PHP's function should say.
    zval* given = ZEND_NUM_ARGS() == 2 ? ZEND_CALL_ARG(execute_data, 2) : nullptr;
    if (thread == nullptr ||
        (given != nullptr &&
         (Z_TYPE_P(given) == IS_NULL || !zend_parse_arg_double(given, &seconds, nullptr, false, 2))) ||
        !(seconds >= 0.001 && seconds <= INT_MAX / 1000.0)) {
        return original.multi_select(INTERNAL_FUNCTION_PARAM_PASSTHRU);
    }
    MultiSelect select{ZEND_CALL_ARG(execute_data, 1), return_value};
    const Nanos until = later(platform::monotonic_now(), from_seconds(seconds));
    Wait{.kind = Wait::kIo, .until = until, .block = MultiSelect::block, .context = &select}.run(*thread);
}

}  // namespace

void override_curl() {
    handle_class = static_cast<zend_class_entry*>(zend_hash_str_find_ptr(CG(class_table), ZEND_STRL("curlhandle")));
    if (handle_class == nullptr) return;
    curl_handlers = nullptr;
    progress_function = {};
    progress_function.type = ZEND_INTERNAL_FUNCTION;
    progress_function.common.function_name = zend_string_init_interned(ZEND_STRL("{progress}"), true);
    progress_function.internal_function.handler = on_progress;

    override_function("curl_setopt", curl_setopt, original.setopt);
    override_function("curl_setopt_array", curl_setopt_array, original.setopt_array);
    override_function("curl_reset", curl_reset, original.reset);
    override_function("curl_copy_handle", curl_copy_handle, original.copy_handle);
    override_function("curl_exec", curl_exec, original.exec);
    override_function("curl_multi_add_handle", curl_multi_add_handle, original.multi_add_handle);
    override_function("curl_multi_select", curl_multi_select, original.multi_select);
}

}  // namespace chime::ext
