#include "ext/engine/callable.hpp"

namespace chime::ext {

bool Callable::resolve(zval* value, std::uint32_t argument) {
    zend_fcall_info_cache resolved;
    char* error = nullptr;
    if (!zend_is_callable_ex(value, nullptr, 0, nullptr, &resolved, &error) || EG(exception) != nullptr) {
        zend_argument_type_error(argument, "must be a valid callback, %s", error != nullptr ? error : "");
        if (error != nullptr) efree(error);
        return false;
    }
    if (resolved.function_handler->common.fn_flags & ZEND_ACC_CALL_VIA_TRAMPOLINE) {
        // The function behind __call() lasts for one call, and a closure makes it anew each time.
        zend_release_fcall_info_cache(&resolved);
        zval closure;
        zend_call_method_with_1_params(nullptr, zend_ce_closure, nullptr, "fromcallable", &closure, value);
        if (Z_TYPE(closure) != IS_OBJECT) return false;
        function_ = nullptr;
        target_ = Z_OBJ(closure);
        return true;
    }
    function_ = resolved.function_handler;
    if (function_->common.fn_flags & ZEND_ACC_STATIC) {
        target_ = resolved.called_scope;
    } else {
        target_ = resolved.object;
        if (resolved.object != nullptr) GC_ADDREF(resolved.object);
    }
    return true;
}

void Callable::call(zval* result, std::uint32_t count, zval* arguments) const {
    zend_function* function = function_;
    zend_object* self = object();
    zend_class_entry* scope = self != nullptr ? self->ce : static_cast<zend_class_entry*>(target_);
    if (function == nullptr) self->handlers->get_closure(self, &scope, &function, &self, false);
    zend_call_known_function(function, self, scope, result, count, arguments, nullptr);
}

}  // namespace chime::ext
