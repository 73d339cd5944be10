// The ThreadStore class, and the life of each thread's table.
#include "ext/store/store.hpp"

#include "ext/arguments.hpp"
#include "ext/settings.hpp"
#include "ext/store/casts.hpp"
#include "ext/store/objects.hpp"
#include "ext/store/root.hpp"
#include "ext/store/table.hpp"
#include "ext/thread.hpp"

namespace chime::ext {

using namespace store;

namespace {

constinit tls::ThreadLocal<Table> tables;
zend_class_entry* full_exception = nullptr;
zend_object_handlers handlers;

struct StoreObject {
    Table* table;
    Space* space;  // null until it is constructed
    zend_object std;

    // Null, with an Error, if it was never constructed.
    CHIME_INLINE static StoreObject* of(zval* object) {
        auto& self = object_of<StoreObject>(Z_OBJ_P(object));
        if (self.space != nullptr) return &self;
        zend_throw_error(nullptr, "The ThreadStore has not been constructed");
        return nullptr;
    }

    // Null if the key is missing or has expired.
    CHIME_INLINE Entry* find(zend_string* key) const {
        Entry* entry = space->find(key);
        return entry == nullptr || entry->expiry == nullptr ? entry : check_ttl(key, entry);
    }

    CHIME_NOINLINE Entry* check_ttl(zend_string* key, Entry* entry) const {
        const Thread* thread = Thread::active();
        if (thread == nullptr) {
            thread = &Thread::current();  // may run destructors, which may use the store
            entry = space->find(key);
        }
        if (entry == nullptr || !table->is_expired(*entry, thread->clock.now())) return entry;
        table->erase(*space, *entry);
        return nullptr;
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
        if (Z_TYPE_P(value) <= IS_DOUBLE && ttl == kNoTtl) {
            Entry* entry = space->find(key);
            if (entry != nullptr && entry->expiry == nullptr && !Z_REFCOUNTED(entry->value)) {
                ZVAL_COPY_VALUE(&entry->value, value);
                return;
            }
        }
        write_any(key, value, ttl);
    }

    CHIME_NOINLINE void write_any(zend_string* key, zval* value, Nanos ttl) const {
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

    Failure put(zend_string* key, zval* value, const HashTable* objects, Nanos ttl) const {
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
    [[nodiscard]] bool script_holds_too_much() const {
        const auto exceeded = [this] {
            const std::size_t allocated = table->nodes.allocated();
            return allocated / 2 > table->limit &&
                   allocated - 2 * table->limit > static_cast<std::size_t>(PG(memory_limit));
        };
        if (!exceeded()) return false;
        table->nodes.sweep();
        return exceeded();
    }

    void report(Failure failure) const {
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
                zend_throw_exception_ex(full_exception, 0, "The value does not fit in %s (%zu bytes)",
                                        kStoreLimitSetting, table->limit);
                return;
            case Failure::kHeld:
                zend_throw_exception(full_exception, "The script holds more replaced values than memory_limit allows",
                                     0);
                return;
            case Failure::kNoMemory:
                zend_throw_exception(full_exception, "The system is out of memory", 0);
                return;
            case Failure::kNone:
            case Failure::kThrown:
                return;
        }
    }
};

zend_object* create_object(zend_class_entry* type) {
    auto* self = static_cast<StoreObject*>(zend_object_alloc(sizeof(StoreObject), type));
    zend_object_std_init(&self->std, type);
    self->std.handlers = &handlers;
    return &self->std;
}

void free_object(zend_object* object) {
    auto& self = object_of<StoreObject>(object);
    if (self.space != nullptr) self.table->close(*std::exchange(self.space, nullptr));
    zend_object_std_dtor(object);
}

// False, with a ValueError, for NAN.
CHIME_INLINE bool ttl_argument(double seconds, bool absent, Nanos& ttl) {
    ttl = absent ? kNoTtl : duration_argument(seconds, 3);
    return absent || ttl >= 0;
}

}  // namespace

bool start_store(zend_class_entry* store_class, zend_class_entry* full_class) {
    full_exception = full_class;
    store_class->create_object = create_object;
    handlers = std_object_handlers;
    handlers.offset = offsetof(StoreObject, std);
    handlers.free_obj = free_object;
    handlers.clone_obj = nullptr;
    handlers.compare = [](zval* a, zval* b) {
        ZEND_COMPARE_OBJECTS_FALLBACK(a, b);
        return object_of<StoreObject>(Z_OBJ_P(a)).space == object_of<StoreObject>(Z_OBJ_P(b)).space ? 0
                                                                                                    : ZEND_UNCOMPARABLE;
    };
    if (!tables.allocate()) return false;
    choose_root_source();
    override_object_writers();
    return true;
}

void stop_store() { tables.free(); }

void begin_store_request() {
    note_root();
    if (Table* table = tables.peek()) table->nodes.begin_request();
}

void end_store_request() {
    forget_root();
    if (Table* table = tables.peek()) table->nodes.end_request(zend_memory_peak_usage(true), !CG(unclean_shutdown));
}

void shift_store_times(Nanos delta) {
    if (Table* table = tables.peek()) table->shift_times(delta);
}

StoreStats store_stats() {
    const Table* table = tables.peek();
    return table != nullptr ? table->stats : StoreStats{};
}

}  // namespace chime::ext

using namespace chime;
using namespace chime::ext;

CHIME_METHOD(ThreadStore, __construct) {
    zend_string* name = nullptr;
    ZEND_PARSE_PARAMETERS_START(0, 1)
    Z_PARAM_OPTIONAL
    Z_PARAM_STR(name)
    ZEND_PARSE_PARAMETERS_END();

    auto& self = object_of<StoreObject>(Z_OBJ_P(ZEND_THIS));
    if (self.space != nullptr) {
        zend_throw_error(nullptr, "The ThreadStore has been constructed already");
        RETURN_THROWS();
    }
    self.table = tables.get();
    if (self.table != nullptr) {
        // Another extension's RINIT may run PHP code ahead of ours.
        self.table->nodes.begin_request();
        self.table->limit = bytes_setting(kStoreLimitSetting);
        zend_string* full_name =
            qualified_name(name != nullptr ? std::string_view(ZSTR_VAL(name), ZSTR_LEN(name)) : "default");
        self.space = self.table->open({ZSTR_VAL(full_name), ZSTR_LEN(full_name)});
        zend_string_release(full_name);
    }
    if (self.space == nullptr) self.report(Failure::kNoMemory);
}

CHIME_METHOD(ThreadStore, get) {
    zend_string* key = nullptr;
    zval* fallback = nullptr;
    ZEND_PARSE_PARAMETERS_START(1, 2)
    Z_PARAM_STR(key)
    Z_PARAM_OPTIONAL
    Z_PARAM_ZVAL(fallback)
    ZEND_PARSE_PARAMETERS_END();

    const StoreObject* self = StoreObject::of(ZEND_THIS);
    if (self != nullptr && !self->read(key, return_value) && fallback != nullptr) RETURN_COPY(fallback);
}

CHIME_METHOD(ThreadStore, set) {
    zend_string* key = nullptr;
    zval* value = nullptr;
    double seconds = 0;
    bool no_ttl = true;
    ZEND_PARSE_PARAMETERS_START(2, 3)
    Z_PARAM_STR(key)
    Z_PARAM_ZVAL(value)
    Z_PARAM_OPTIONAL
    Z_PARAM_DOUBLE_OR_NULL(seconds, no_ttl)
    ZEND_PARSE_PARAMETERS_END();

    Nanos ttl = 0;
    const StoreObject* self = StoreObject::of(ZEND_THIS);
    if (self != nullptr && ttl_argument(seconds, no_ttl, ttl)) self->write(key, value, ttl);
}

CHIME_METHOD(ThreadStore, has) {
    zend_string* key = nullptr;
    ZEND_PARSE_PARAMETERS_START(1, 1)
    Z_PARAM_STR(key)
    ZEND_PARSE_PARAMETERS_END();

    if (const StoreObject* self = StoreObject::of(ZEND_THIS)) RETURN_BOOL(self->find(key) != nullptr);
}

CHIME_METHOD(ThreadStore, delete) {
    zend_string* key = nullptr;
    ZEND_PARSE_PARAMETERS_START(1, 1)
    Z_PARAM_STR(key)
    ZEND_PARSE_PARAMETERS_END();

    const StoreObject* self = StoreObject::of(ZEND_THIS);
    if (self == nullptr) RETURN_THROWS();
    Entry* entry = self->find(key);
    RETVAL_BOOL(entry != nullptr);
    if (entry != nullptr) self->table->erase(*self->space, *entry);
}

CHIME_METHOD(ThreadStore, remember) {
    zend_string* key = nullptr;
    zend_fcall_info call;
    zend_fcall_info_cache resolved;
    double seconds = 0;
    bool no_ttl = true;
    ZEND_PARSE_PARAMETERS_START(2, 3)
    Z_PARAM_STR(key)
    Z_PARAM_FUNC(call, resolved)
    Z_PARAM_OPTIONAL
    Z_PARAM_DOUBLE_OR_NULL(seconds, no_ttl)
    ZEND_PARSE_PARAMETERS_END();

    Nanos ttl = 0;
    const StoreObject* self = StoreObject::of(ZEND_THIS);
    if (self == nullptr || !ttl_argument(seconds, no_ttl, ttl) || self->read(key, return_value)) return;
    zval made;
    call.retval = &made;
    zend_call_function(&call, &resolved);
    if (Z_ISUNDEF(made)) RETURN_THROWS();
    if (Z_ISREF(made)) zend_unwrap_reference(&made);
    if (EG(exception) == nullptr) self->write(key, &made, ttl);
    RETURN_COPY_VALUE(&made);
}

CHIME_METHOD(ThreadStore, increment) {
    zend_string* key = nullptr;
    zend_long by = 1;
    double seconds = 0;
    bool no_ttl = true;
    ZEND_PARSE_PARAMETERS_START(1, 3)
    Z_PARAM_STR(key)
    Z_PARAM_OPTIONAL
    Z_PARAM_LONG(by)
    Z_PARAM_DOUBLE_OR_NULL(seconds, no_ttl)
    ZEND_PARSE_PARAMETERS_END();

    Nanos ttl = 0;
    const StoreObject* self = StoreObject::of(ZEND_THIS);
    if (self == nullptr || !ttl_argument(seconds, no_ttl, ttl)) RETURN_THROWS();
    Entry* entry = self->find(key);
    if (entry == nullptr) {
        RETVAL_LONG(by);
        return self->write_any(key, return_value, ttl);
    }
    if (Z_TYPE(entry->value) != IS_LONG) return zend_type_error("Only an int can be incremented");
    zend_long& number = Z_LVAL(entry->value);
    if (by > 0 ? number > ZEND_LONG_MAX - by : number < ZEND_LONG_MIN - by) {
        return zend_throw_error(zend_ce_arithmetic_error, "The increment would overflow");
    }
    self->table->mark_used(*entry);
    RETURN_LONG(number += by);
}

CHIME_METHOD(ThreadStore, keys) {
    ZEND_PARSE_PARAMETERS_NONE();
    const StoreObject* self = StoreObject::of(ZEND_THIS);
    if (self == nullptr) RETURN_THROWS();
    const Nanos now = self->table->has_deadlines() ? Thread::current().clock.now() : 0;
    array_init_size(return_value, static_cast<std::uint32_t>(self->space->size()));
    self->space->for_each([&](Entry& entry) {
        if (!self->table->is_expired(entry, now)) add_next_index_stringl(return_value, entry.key(), entry.key_length);
    });
}

CHIME_METHOD(ThreadStore, clear) {
    ZEND_PARSE_PARAMETERS_NONE();
    const StoreObject* self = StoreObject::of(ZEND_THIS);
    if (self == nullptr) RETURN_THROWS();
    self->space->for_each([self](Entry& entry) { self->table->erase(*self->space, entry); });
    RETURN_NULL();
}
