#include "ext/store/store_class.hpp"

#include "ext/arguments.hpp"
#include "ext/engine/objects.hpp"
#include "ext/settings.hpp"
#include "ext/store/handle.hpp"
#include "ext/store/root.hpp"

using namespace chime;
using namespace chime::ext;
using namespace chime::ext::store;

namespace {

struct StoreObject {
    Handle handle;
    zend_object std;
};

Handle& handle_of(zend_object* object) { return object_of<StoreObject>(object).handle; }

// Null, with an Error, if it was never constructed.
CHIME_INLINE const Handle* constructed(zval* object) {
    const Handle& handle = handle_of(Z_OBJ_P(object));
    if (handle.space != nullptr) return &handle;
    zend_throw_error(nullptr, "The ThreadStore has not been constructed");
    return nullptr;
}

void free_object(zend_object* object) {
    Handle& handle = handle_of(object);
    if (handle.space != nullptr) handle.table->close(*std::exchange(handle.space, nullptr));
    zend_object_std_dtor(object);
}

int compare(zval* a, zval* b) {
    ZEND_COMPARE_OBJECTS_FALLBACK(a, b);
    return handle_of(Z_OBJ_P(a)).space == handle_of(Z_OBJ_P(b)).space ? 0 : ZEND_UNCOMPARABLE;
}

// False, with a ValueError, for NAN.
CHIME_INLINE bool ttl_argument(double seconds, bool absent, Nanos& ttl) {
    ttl = absent ? kNoTtl : duration_argument(seconds, 3);
    return absent || ttl >= 0;
}

}  // namespace

void chime::ext::set_up_store_classes(zend_class_entry* store_class, zend_class_entry* full_class) {
    set_up_class<StoreObject>(store_class, free_object).compare = compare;
    full_exception = full_class;
}

CHIME_METHOD(ThreadStore, __construct) {
    zend_string* name = nullptr;
    ZEND_PARSE_PARAMETERS_START(0, 1)
    Z_PARAM_OPTIONAL
    Z_PARAM_STR(name)
    ZEND_PARSE_PARAMETERS_END();

    Handle& self = handle_of(Z_OBJ_P(ZEND_THIS));
    if (self.space != nullptr) {
        zend_throw_error(nullptr, "The ThreadStore has been constructed already");
        RETURN_THROWS();
    }
    self.table = this_threads_table();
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

    const Handle* self = constructed(ZEND_THIS);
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
    const Handle* self = constructed(ZEND_THIS);
    if (self != nullptr && ttl_argument(seconds, no_ttl, ttl)) self->write(key, value, ttl);
}

CHIME_METHOD(ThreadStore, has) {
    zend_string* key = nullptr;
    ZEND_PARSE_PARAMETERS_START(1, 1)
    Z_PARAM_STR(key)
    ZEND_PARSE_PARAMETERS_END();

    if (const Handle* self = constructed(ZEND_THIS)) RETURN_BOOL(self->find(key) != nullptr);
}

CHIME_METHOD(ThreadStore, delete) {
    zend_string* key = nullptr;
    ZEND_PARSE_PARAMETERS_START(1, 1)
    Z_PARAM_STR(key)
    ZEND_PARSE_PARAMETERS_END();

    const Handle* self = constructed(ZEND_THIS);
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
    const Handle* self = constructed(ZEND_THIS);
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
    const Handle* self = constructed(ZEND_THIS);
    if (self == nullptr || !ttl_argument(seconds, no_ttl, ttl)) RETURN_THROWS();
    Entry* entry = self->find(key);
    if (entry == nullptr) {
        RETVAL_LONG(by);
        return self->write(key, return_value, ttl);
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
    const Handle* self = constructed(ZEND_THIS);
    if (self == nullptr) RETURN_THROWS();
    const Clock& clock = Thread::current().clock;
    array_init_size(return_value, static_cast<std::uint32_t>(self->space->size()));
    self->space->for_each([&](Entry& entry) {
        if (!self->table->is_expired(entry, clock)) add_next_index_stringl(return_value, entry.key(), entry.key_length);
    });
}

CHIME_METHOD(ThreadStore, clear) {
    ZEND_PARSE_PARAMETERS_NONE();
    const Handle* self = constructed(ZEND_THIS);
    if (self == nullptr) RETURN_THROWS();
    self->space->for_each([self](Entry& entry) { self->table->erase(*self->space, entry); });
    RETURN_NULL();
}
