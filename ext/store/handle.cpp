#include "ext/store/handle.hpp"

#include "ext/settings.hpp"

namespace chime::ext::store {

zend_class_entry* full_exception = nullptr;

Entry* Handle::check_ttl(zend_string* key, Entry* entry) const {
    const Thread* thread = Thread::active();
    if (thread == nullptr) {
        thread = &Thread::current();  // may run destructors, which may use the store
        entry = space->find(key);
    }
    if (entry == nullptr || !table->is_expired(*entry, thread->clock)) return entry;
    table->erase(*space, *entry);
    return nullptr;
}

// False if the entry may have expired, or if the new TTL is not one that lasts.
bool Handle::renew(Entry& entry, Nanos ttl) const {
    Thread* thread = Thread::active();
    return ttl > 0 && thread != nullptr && table->renew(entry, ttl, thread->clock.start_of(ttl));
}

void Handle::write_any(zend_string* key, zval* value, Nanos ttl) const {
    Failure failure = put(key, value, nullptr, ttl);
    if (failure == Failure::kObject) {
        HashTable* objects = zend_new_array(0);
        zval pair;
        ZVAL_NULL(&pair);
        failure = serialize_objects(value, table->limit, objects, pair);
        if (failure == Failure::kNone) failure = put(key, &pair, objects, ttl);
        zval_ptr_dtor(&pair);
        zend_array_release(objects);
    }
    if (failure != Failure::kNone) report(failure);
}

Failure Handle::put(zend_string* key, zval* value, const HashTable* objects, Nanos ttl) const {
    const Nanos now = ttl != kNoTtl || table->has_deadlines() ? Thread::current().clock.now() : 0;
    zval copy = *value;
    if (Z_TYPE_P(value) > IS_DOUBLE) {
        if (script_holds_too_much()) return Failure::kHeld;
        const Failure failure = copy_value(table->nodes, value, objects, table->limit, copy);
        if (failure != Failure::kNone) return failure;
    }
    if (ttl != 0) return table->put(*space, key, copy, ttl, now);
    table->nodes.drop(copy);
    if (Entry* entry = space->find(key)) table->erase(*space, *entry);
    return Failure::kNone;
}

// Values that have left the store are the script's, but PHP does not count them against its memory_limit. The
// second `limit` allows for nodes that only seem to be held, by earlier requests.
bool Handle::script_holds_too_much() const {
    const auto exceeded = [this] {
        const std::size_t allocated = table->nodes.allocated();
        return allocated / 2 > table->limit &&
               allocated - 2 * table->limit > static_cast<std::size_t>(PG(memory_limit));
    };
    if (!exceeded()) return false;
    table->nodes.sweep();
    return exceeded();
}

void Handle::report(Failure failure) const {
    switch (failure) {
        case Failure::kResource:
            return zend_type_error("A resource cannot be stored");
        case Failure::kTooDeep:
            return zend_value_error("A stored value cannot nest past %u levels", kMaxDepth);
        case Failure::kRecursive:
            return zend_value_error("An array that contains itself cannot be stored");
        case Failure::kObject:
            return zend_value_error("The value changed while its objects were being serialized");
        case Failure::kFull:
            zend_throw_exception_ex(full_exception, 0, "The value does not fit in %s (%zu bytes)", kStoreLimitSetting,
                                    table->limit);
            return;
        case Failure::kHeld:
            zend_throw_exception(full_exception, "The script holds more replaced values than memory_limit allows", 0);
            return;
        case Failure::kNoMemory:
            zend_throw_exception(full_exception, "The system is out of memory", 0);
            return;
        case Failure::kNone:
        case Failure::kThrown:
            return;
    }
}

}  // namespace chime::ext::store
