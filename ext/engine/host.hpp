// What differs between PHP's builds: for Windows or not, and thread-safe or not.
#pragma once

#include <cerrno>

#include "ext/engine/php.hpp"

namespace chime::ext {

#ifdef PHP_WIN32
inline constexpr int kSocketTimedOut = WSAETIMEDOUT;
#else
inline constexpr int kSocketTimedOut = ETIMEDOUT;
#endif

// globals_of() reaches another module's globals through its entry. On Windows their symbol is not always declared as
// imported, and then does not link.
#ifdef ZTS
using GlobalsHandle = ts_rsrc_id;

template <typename Globals>
Globals& globals_of(const zend_module_entry& module) {
    return *TSRMG_BULK_STATIC(*module.globals_id_ptr, Globals*);
}

inline bool is_main_thread() { return tsrm_is_main_thread(); }
#else
using GlobalsHandle = char;

template <typename Globals>
Globals& globals_of(const zend_module_entry& module) {
    return *static_cast<Globals*>(module.globals_ptr);
}

inline bool is_main_thread() { return true; }
#endif

}  // namespace chime::ext
