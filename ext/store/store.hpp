// The life of each thread's store.
#pragma once

#include <cstddef>

#include "src/platform/time.hpp"

namespace chime::ext {

namespace store {

class Table;

// Null when memory has run out.
Table* this_threads_table();

}  // namespace store

struct StoreStats {
    std::size_t entries = 0;  // expired ones included, until they are cleared away
    std::size_t bytes = 0;    // as charged against chime.store_limit
    std::uint64_t hits = 0;
    std::uint64_t misses = 0;
    std::uint64_t evictions = 0;  // of entries that had not expired
};

// False when memory has run out.
[[nodiscard]] bool start_store();
// Frees every thread's store.
void stop_store();

void begin_store_request();
// When the executor is gone.
void end_store_request();

// Adds `delta` to the time at which each of this thread's entries expires, for a clock that has jumped by as much.
void shift_store_times(Nanos delta);
// This thread's, over all names and document roots.
StoreStats store_stats();

}  // namespace chime::ext
