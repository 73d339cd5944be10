// One thread's entries: their TTLs, the limit on their size, and eviction.
//
// Only the thread itself touches it. No function here runs PHP code, and the destructor, which may run on another
// thread, touches nothing of the engine's. An Entry pointer is good until the next change or call into PHP.
#pragma once

#include <string_view>
#include <unordered_map>

#include "ext/store/copy.hpp"
#include "ext/store/space.hpp"
#include "ext/store/store.hpp"
#include "src/timer/clock.hpp"
#include "src/timer/queue.hpp"

namespace chime::ext::store {

inline constexpr Nanos kNoTtl = -1;

// An entry's place in the order of use and in the queue of deadlines.
struct Expiry : Ring, Timer {
    Space* space = nullptr;
    Entry* entry = nullptr;
};

class Table {
public:
    ~Table();

    // A space lasts while it is open or has entries. Null when memory has run out.
    Space* open(std::string_view name);
    void close(Space& space);

    [[nodiscard]] bool is_expired(const Entry& entry, const Clock& clock) const {
        return entry.expiry != nullptr && clock.has_reached(entry.expiry->when);
    }

    // Gives an entry that has a TTL a new one. False, with nothing changed, if it has expired or memory has run out.
    [[nodiscard]] bool renew(Entry& entry, Nanos ttl, Nanos now) {
        if (entry.expiry->when <= now || !deadlines_.arm(*entry.expiry, later(now, ttl), now)) return false;
        mark_used(entry);
        return true;
    }

    void mark_used(const Entry& entry) {
        if (entry.expiry != nullptr) by_use_.move_to_back(*entry.expiry);
    }

    // Whether put() will need the time even without a TTL.
    [[nodiscard]] bool has_deadlines() const { return !deadlines_.empty(); }

    // Takes over a value from copy_value(). A failure drops it and changes nothing else.
    Failure put(Space& space, zend_string* key, const zval& value, Nanos ttl, Nanos now);
    void erase(Space& space, Entry& entry);

    void shift_times(Nanos delta);

    Nodes nodes;
    std::size_t limit = 0;
    StoreStats stats;

private:
    void count(Space& space, const Entry& entry, bool present);
    void forget_expiry(Entry& entry);
    void trim(Nanos now);
    void forget_if_unused(Space& space);

    std::unordered_map<std::string, Space> spaces_;
    Ring by_use_;                    // the entries with a TTL, least recently used first
    std::size_t lasting_bytes_ = 0;  // what eviction cannot free
    Queue deadlines_;
};

}  // namespace chime::ext::store
