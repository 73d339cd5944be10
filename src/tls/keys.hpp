// Keys as in POSIX, with ids that are checked. Any thread may call anything here, but a key must not be deleted
// while another thread is using it.
#pragma once

#include "src/tls/cache.hpp"

namespace chime::tls {

using Key = chime_key;

namespace detail {
bool set_first(Key key, void* value) noexcept;
}

// Returns 0 on failure. The destructor, if any, receives each thread's non-null value when that thread exits.
[[nodiscard]] Key create_key(Destructor destructor = nullptr) noexcept;

// Runs no destructor. False if the key is not alive.
bool delete_key(Key key) noexcept;

// Null if the key is not alive or this thread has not set it.
inline void* get(Key key) noexcept { return detail::find<false>(key); }

// False if the key is not alive or memory has run out.
[[nodiscard]] inline bool set(Key key, void* value) noexcept {
    if (key == 0 || !detail::hit<false>(key)) return detail::set_first(key, value);
    detail::cached_value(key) = value;
    return true;
}

}  // namespace chime::tls
