// What a ThreadStore object does: reads and writes in one space of its thread's table. Any of them may run PHP code.
#pragma once

#include "ext/store/objects.hpp"
#include "ext/store/table.hpp"
#include "ext/thread.hpp"

namespace chime::ext::store {

extern zend_class_entry* full_exception;

class Handle {
public:
    // Null if the key is missing or has expired.
    CHIME_INLINE Entry* find(zend_string* key) const {
        Entry* entry = space->find(key);
        return entry == nullptr || entry->expiry == nullptr ? entry : check_ttl(key, entry);
    }

    // False on a miss.
    CHIME_INLINE bool read(zend_string* key, zval* result) const {
        const Entry* entry = find(key);
        if (entry == nullptr) {
            ++table->stats.misses;
            return false;
        }
        ++table->stats.hits;
        table->mark_used(*entry);
        table->nodes.lend(entry->value, result);
        if (has_objects(*result)) revive_objects(result);
        return true;
    }

    // Throws on failure.
    CHIME_INLINE void write(zend_string* key, zval* value, Nanos ttl) const {
        Entry* entry = Z_TYPE_P(value) <= IS_DOUBLE ? space->find(key) : nullptr;
        // One plain value in place of another changes no size.
        if (entry != nullptr && !Z_REFCOUNTED(entry->value) &&
            (entry->expiry == nullptr ? ttl == kNoTtl : renew(*entry, ttl))) {
            ZVAL_COPY_VALUE(&entry->value, value);
        } else {
            write_any(key, value, ttl);
        }
    }

    void report(Failure failure) const;

    Table* table;
    Space* space;  // null until the object is constructed

private:
    Entry* check_ttl(zend_string* key, Entry* entry) const;
    bool renew(Entry& entry, Nanos ttl) const;
    void write_any(zend_string* key, zval* value, Nanos ttl) const;
    Failure put(zend_string* key, zval* value, const HashTable* objects, Nanos ttl) const;
    [[nodiscard]] bool script_holds_too_much() const;
};

}  // namespace chime::ext::store
