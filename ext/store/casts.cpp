#include "ext/store/casts.hpp"

#include "ext/engine/override.hpp"

namespace chime::ext::store {
namespace {

// No array from the request's heap has this flag.
bool is_stored(const zend_array* array) {
    return (GC_FLAGS(array) & (GC_NOT_COLLECTABLE | GC_IMMUTABLE | GC_PERSISTENT)) == GC_NOT_COLLECTABLE;
}

void separate(zend_object* object) {
    if (object->properties == nullptr || !is_stored(object->properties)) return;
    zend_array* stored = std::exchange(object->properties, zend_array_dup(object->properties));
    GC_DELREF(stored);
}

void walk(zif_handler original, INTERNAL_FUNCTION_PARAMETERS) {
    if (ZEND_NUM_ARGS() > 0) {
        zval* subject = ZEND_CALL_ARG(execute_data, 1);
        ZVAL_DEREF(subject);
        if (Z_TYPE_P(subject) == IS_OBJECT) separate(Z_OBJ_P(subject));
    }
    original(INTERNAL_FUNCTION_PARAM_PASSTHRU);
}

// This one goes to any depth. `found` is both the set of what was seen and the list of what is still to do.
void convert_variables(zif_handler original, INTERNAL_FUNCTION_PARAMETERS) {
    HashTable found;
    zend_hash_init(&found, 0, nullptr, ZVAL_PTR_DTOR, false);
    zend_hash_real_init_mixed(&found);
    const auto add = [&found](zval* value) {
        ZVAL_DEINDIRECT(value);
        ZVAL_DEREF(value);
        if (Z_TYPE_P(value) != IS_OBJECT && (Z_TYPE_P(value) != IS_ARRAY || is_stored(Z_ARR_P(value)))) return;
        if (zend_hash_index_add(&found, reinterpret_cast<std::uintptr_t>(Z_COUNTED_P(value)) >> 3, value))
            Z_TRY_ADDREF_P(value);
    };
    for (std::uint32_t i = 3; i <= ZEND_NUM_ARGS(); ++i) add(ZEND_CALL_ARG(execute_data, i));
    for (std::uint32_t i = 0; i < found.nNumUsed; ++i) {
        zval next = found.arData[i].val;
        if (Z_TYPE(next) == IS_OBJECT) separate(Z_OBJ(next));
        HashTable* table = HASH_OF(&next);
        if (table == nullptr) continue;
        zval* element = nullptr;
        ZEND_HASH_FOREACH_VAL(table, element) { add(element); }
        ZEND_HASH_FOREACH_END();
    }
    zend_hash_destroy(&found);
    original(INTERNAL_FUNCTION_PARAM_PASSTHRU);
}

}  // namespace

void override_object_writers() {
    wrap_function<"array_walk", walk>();
    wrap_function<"array_walk_recursive", walk>();
    wrap_function<"mb_convert_variables", convert_variables>();
}

}  // namespace chime::ext::store
