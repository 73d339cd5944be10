// A PHP callable, resolved once and kept in two words.
#pragma once

#include "ext/engine/php.hpp"
#include "src/platform/compiler.hpp"

namespace chime::ext {

// A plain value: whoever assigns one calls release().
class Callable {
public:
    // Resolves an argument in its caller's scope. False, with a TypeError, if it is not callable.
    [[nodiscard]] CHIME_INLINE bool assign(zval* value, std::uint32_t argument) {
        if (Z_TYPE_P(value) != IS_OBJECT || Z_OBJCE_P(value) != zend_ce_closure) return resolve(value, argument);
        function_ = nullptr;
        target_ = Z_OBJ_P(value);
        GC_ADDREF(Z_OBJ_P(value));
        return true;
    }

    // May run destructors.
    void release() {
        zend_object* held = object();
        *this = {};
        if (held != nullptr) OBJ_RELEASE(held);
    }

    explicit operator bool() const { return function_ != nullptr || target_ != nullptr; }

    // The closure or the method's object, if there is one.
    [[nodiscard]] zend_object* object() const {
        const bool holds_object = function_ == nullptr || !(function_->common.fn_flags & ZEND_ACC_STATIC);
        return holds_object ? static_cast<zend_object*>(target_) : nullptr;
    }

    [[nodiscard]] const zend_function& function() const {
        return function_ != nullptr ? *function_ : *zend_get_closure_method_def(object());
    }

    // The caller keeps it assigned until this returns.
    void call(zval* result, std::uint32_t count = 0, zval* arguments = nullptr) const;

private:
    bool resolve(zval* value, std::uint32_t argument);

    zend_function* function_ = nullptr;  // null for a closure
    void* target_ = nullptr;             // the closure, the object, or a static method's class
};

}  // namespace chime::ext
