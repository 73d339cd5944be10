// The inline hit path of keys and resources. A thread reads its own view without a lock; the registry writes it,
// under its lock, on that thread or in shutdown().
#pragma once

#include "include/chime.h"

namespace chime::tls {

using Id = chime_id;
using Constructor = chime_constructor;
using Destructor = chime_destructor;

namespace detail {

// MinGW emulates thread_local on the heap and frees it before the exit hook runs, so nothing may point into it.
// There the view stays empty and every access asks the OS key.
#ifdef __MINGW32__
inline constexpr bool kCached = false;
#else
inline constexpr bool kCached = true;
#endif

// Never null: a thread without storage sees a shared table of empty slots.
extern CHIME_HIDDEN CHIME_THREAD_LOCAL chime_view view;

void* find_uncached(Id id) noexcept;

template <bool kFast>
inline bool hit(Id id) noexcept {
    return (kFast ? chime_fast_hit(&view, id) : chime_hit(&view, id)) != 0;
}

inline void*& cached_value(Id id) noexcept { return chime_slot_of(&view, id)->value; }

template <bool kFast>
inline void* find(Id id) noexcept {
    if constexpr (kCached) {
        return CHIME_LIKELY(hit<kFast>(id)) ? cached_value(id) : nullptr;
    } else {
        return find_uncached(id);
    }
}

}  // namespace detail
}  // namespace chime::tls
