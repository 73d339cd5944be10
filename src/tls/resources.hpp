// Resources in the manner of TSRM: each thread gets its own copy, constructed on that thread at first use and with
// no lock held. Any thread may call anything here, but an id must not be freed while another thread is using it.
#pragma once

#include <cstddef>

#include "src/tls/cache.hpp"

namespace chime::tls {

using Resource = chime_resource;

namespace detail {
void* construct(Resource id) noexcept;
}

// Returns 0 on failure. Either function may be null.
[[nodiscard]] Resource allocate_id(std::size_t size, Constructor constructor, Destructor destructor) noexcept;

// The same, in one of the slots that every thread has. Such an id also works with fetch_fast() and peek_fast().
[[nodiscard]] Resource allocate_fast_id(std::size_t size, Constructor constructor, Destructor destructor) noexcept;

// Destroys every thread's copy on the calling thread, and waits for those that exiting threads are destroying, so
// the id's own constructor and destructor must not call it. False if the id is not alive.
bool free_id(Resource id) noexcept;

// Calls the visitor with each constructed copy. The registry's lock keeps the copies alive meanwhile, so the visitor
// must not call into chime::tls or fork. The copies' owners keep running.
void visit(Resource id, chime_visitor visitor, void* context);

// Null if the id is not alive, memory has run out, the constructor failed or the thread's storage has ended.
inline void* fetch(Resource id) noexcept {
    return CHIME_LIKELY(detail::hit<false>(id)) ? detail::cached_value(id) : detail::construct(id);
}

inline void* fetch_fast(Resource id) noexcept {
    return CHIME_LIKELY(detail::hit<true>(id)) ? detail::cached_value(id) : detail::construct(id);
}

// Never constructs. Null also while the copy's constructor or destructor runs.
inline void* peek(Resource id) noexcept { return detail::find<false>(id); }
inline void* peek_fast(Resource id) noexcept { return detail::find<true>(id); }

}  // namespace chime::tls
