// PHP's headers, and the names that differ between its versions. Every file in ext/ includes PHP through this one.
//
// A fatal error leaves by longjmp, so no object with a destructor and no lock may live across a call into PHP.
#pragma once

#ifdef HAVE_CONFIG_H
#include "config.h"
#endif

#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "include/chime.h"

// Not every header gives its functions C linkage.
extern "C" {
#include "php.h"

#include "SAPI.h"
#include "Zend/zend_closures.h"
#include "Zend/zend_exceptions.h"
#include "Zend/zend_fibers.h"
#include "Zend/zend_interfaces.h"
#include "Zend/zend_observer.h"
#include "php_ini.h"
#include "php_network.h"
}

// PHP's stand-ins for these would break the C++ library's headers, and are only for threads that run PHP.
#undef snprintf
#undef vsnprintf
#undef asprintf
#undef vasprintf

// Cancelling is safe only for the instructions that unwind.cpp knows, and a new PHP brings new ones.
#if PHP_VERSION_ID < 80200 || PHP_VERSION_ID >= 80600
#error "This version of Chime needs PHP 8.2, 8.3, 8.4 or 8.5"
#endif

#if defined(ZTS) && defined(COMPILE_DL_CHIME)
// PHP's own macros would make every access to the engine's globals a function call.
extern "C" CHIME_THREAD_LOCAL void* TSRMLS_CACHE;
#define CHIME_DEFINE_TSRM_CACHE() CHIME_THREAD_LOCAL void* TSRMLS_CACHE = nullptr;
#define CHIME_UPDATE_TSRM_CACHE() ZEND_TSRMLS_CACHE_UPDATE()
#else
#define CHIME_DEFINE_TSRM_CACHE()
#define CHIME_UPDATE_TSRM_CACHE()
#endif

// These define what the stub declares, outside any namespace.
#define CHIME_FUNCTION(name) ZEND_FUNCTION(Chime_##name)
#define CHIME_METHOD(class_name, name) ZEND_METHOD(Chime_##class_name, name)

namespace chime::ext {

inline bool is_user_frame(const zend_execute_data* frame) {
    return frame != nullptr && frame->func != nullptr && ZEND_USER_CODE(frame->func->type);
}

// Since PHP 8.4, some functions are called by one instruction, without a frame.
inline bool is_frameless([[maybe_unused]] const zend_op& op) {
#if PHP_VERSION_ID >= 80400
    return ZEND_OP_IS_FRAMELESS_ICALL(op.opcode);
#else
    return false;
#endif
}

inline bool at_frameless_call(const zend_execute_data* frame) {
    return is_user_frame(frame) && is_frameless(*frame->opline);
}

// Null if PHP has no such setting.
inline zend_ini_entry* ini_entry(const char* name) {
    return static_cast<zend_ini_entry*>(zend_hash_str_find_ptr(EG(ini_directives), name, std::strlen(name)));
}

// exit(), or a fiber that is being destroyed. Neither may be caught, replaced or chained.
inline bool is_exit(const zend_object* exception) {
    return exception != nullptr && (zend_is_unwind_exit(exception) || zend_is_graceful_exit(exception));
}

// Makes this thread's next check call the interrupt hook.
inline void raise_interrupt() { zend_atomic_bool_store_ex(&EG(vm_interrupt), true); }

// Runs `body`, and `cleanup` afterwards even if a fatal error passes through.
template <typename Body, typename Cleanup>
void with_cleanup(Body&& body, Cleanup&& cleanup) {
    zend_try { body(); }
    zend_catch {
        cleanup();
        zend_bailout();
    }
    zend_end_try();
    cleanup();
}

}  // namespace chime::ext
