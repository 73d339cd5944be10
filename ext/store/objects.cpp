#include "ext/store/objects.hpp"

#include <algorithm>
#include <string_view>

extern "C" {
#include "Zend/zend_smart_str.h"
#include "ext/spl/spl_exceptions.h"
#include "ext/standard/basic_functions.h"
#include "ext/standard/php_var.h"
}

namespace chime::ext::store {
namespace {

zend_ulong address_key(const void* address) { return reinterpret_cast<std::uintptr_t>(address) >> 3; }

// Finds a value's objects, and what serialize() would get wrong in them: it writes a resource as 0, recurses without
// limit, and spells a shared array out each time. It runs no PHP code.
struct Survey {
    HashTable* objects;
    HashTable* weights;  // of what has been visited
    double budget;
    Failure failure = Failure::kNone;

    // Returns a lower bound on the bytes that serialize() would write.
    double visit(zval* value, std::uint32_t depth, bool in_object) {
        const bool referenced = Z_ISREF_P(value);
        ZVAL_DEREF(value);
        if (Z_TYPE_P(value) == IS_RESOURCE) failure = Failure::kResource;
        if (Z_TYPE_P(value) == IS_STRING && !referenced) return static_cast<double>(Z_STRLEN_P(value));
        const bool is_object = Z_TYPE_P(value) == IS_OBJECT;
        if (failure != Failure::kNone || (!is_object && Z_TYPE_P(value) != IS_ARRAY)) return 1;
        if (is_object && !in_object && zend_hash_index_add(objects, Z_OBJ_HANDLE_P(value), value)) Z_ADDREF_P(value);

        // An array is visited once on each side of an object, because only those outside give up their objects.
        const zend_ulong key = address_key(Z_COUNTED_P(value)) + (in_object && !is_object ? 1 : 0);
        zval* known = zend_hash_index_lookup(weights, key);
        if (Z_TYPE_P(known) == IS_DOUBLE) return is_object || referenced ? 1 : Z_DVAL_P(known);
        ZVAL_DOUBLE(known, 1);
        if (depth > kMaxDepth) {
            failure = Failure::kTooDeep;
            return 1;
        }
        const double weight =
            is_object ? visit_object(Z_OBJ_P(value), depth + 1) : visit_all(Z_ARR_P(value), depth + 1, in_object);
        ZVAL_DOUBLE(zend_hash_index_find(weights, key), weight);
        return weight;
    }

    double visit_all(HashTable* table, std::uint32_t depth, bool in_object) {
        double weight = 1;
        zval* value = nullptr;
        ZEND_HASH_FOREACH_VAL(table, value) { weight += visit(value, depth, in_object); }
        ZEND_HASH_FOREACH_END();
        return weight;
    }

    double visit_object(zend_object* object, std::uint32_t depth) {
        const zend_class_entry* type = object->ce;
        const bool built_in = type->__serialize != nullptr && type->__serialize->type == ZEND_INTERNAL_FUNCTION;
        // These choose for themselves what is written, often to leave a connection out.
        if (!built_in && (type->__serialize != nullptr || type->serialize != nullptr ||
                          zend_hash_str_exists(&type->function_table, ZEND_STRL("__sleep")))) {
            return 1;
        }
        double weight = object->properties != nullptr ? visit_all(object->properties, depth, true) : 1;
        for (int i = 0; i < type->default_properties_count; ++i) weight += visit(OBJ_PROP_NUM(object, i), depth, true);
        if (built_in) weight = std::max(weight, visit_contents(object, depth));  // the two may overlap
        if (weight > budget && failure == Failure::kNone) failure = Failure::kFull;
        return weight;
    }

    // What a container such as ArrayObject or SplQueue shows to the collector. The next one reuses that list.
    double visit_contents(zend_object* object, std::uint32_t depth) {
        zval* shown = nullptr;
        int count = 0;
        object->handlers->get_gc(object, &shown, &count);
        if (count == 0) return 1;
        auto* contents = static_cast<zval*>(safe_emalloc(static_cast<std::size_t>(count), sizeof(zval), 0));
        std::copy_n(shown, count, contents);
        double weight = 1;
        for (int i = 0; i < count; ++i) weight += visit(&contents[i], depth, true);
        efree(contents);
        return weight;
    }
};

// Inside Serializable's methods PHP would number our objects on from those of the outer call.
template <typename Body>
void apart_from_outer_call(unsigned outer_level, Body&& body) {
    const unsigned lock = outer_level > 0 ? 1 : 0;
    BG(serialize_lock) += lock;
    body();
    BG(serialize_lock) -= lock;
}

// PHP refuses closures and their like with a plain Exception, which only its message tells from any other.
void retype_refusal() {
    zend_object* thrown = EG(exception);
    if (thrown->ce != zend_ce_exception) return;
    zval unused;
    const zval* message = zend_read_property_ex(thrown->ce, thrown, ZSTR_KNOWN(ZEND_STR_MESSAGE), true, &unused);
    if (Z_TYPE_P(message) == IS_STRING && std::string_view(Z_STRVAL_P(message)).starts_with("Serialization of '")) {
        zend_type_error("%s", Z_STRVAL_P(message));
    }
}

// Copies the arrays that lead to an object, and shares the rest. False if an object is missing.
bool fill_in(zval* value, HashTable* objects, HashTable* copies) {
    if (Z_TYPE_P(value) == IS_PTR) {
        zval* object = zend_hash_index_find(objects, reinterpret_cast<std::uintptr_t>(Z_PTR_P(value)));
        if (object == nullptr) return false;
        ZVAL_COPY_DEREF(value, object);
        return true;
    }
    if (!has_objects(*value)) return true;
    zend_array* stored = Z_ARR_P(value);
    GC_DELREF(stored);
    if (const zval* known = zend_hash_index_find(copies, address_key(stored))) {
        ZVAL_COPY(value, known);
        return true;
    }
    ZVAL_ARR(value, zend_array_dup(stored));
    zend_hash_index_add_new(copies, address_key(stored), value);
    zval* element = nullptr;
    ZEND_HASH_FOREACH_VAL(Z_ARR_P(value), element) {
        if (!fill_in(element, objects, copies)) return false;
    }
    ZEND_HASH_FOREACH_END();
    return true;
}

bool unserialize(const zend_string* text, zval& result) {
    apart_from_outer_call(BG(unserialize).level, [&] {
        php_unserialize_with_options(&result, ZSTR_VAL(text), ZSTR_LEN(text), nullptr, "ThreadStore::get");
    });
    return Z_TYPE(result) == IS_ARRAY && EG(exception) == nullptr;
}

}  // namespace

Failure serialize_objects(zval* value, std::size_t budget, HashTable* objects, zval& pair) {
    Survey survey{objects, zend_new_array(0), static_cast<double>(budget)};
    survey.visit(value, 1, false);
    zend_array_destroy(survey.weights);
    if (survey.failure != Failure::kNone) return survey.failure;

    smart_str text{};
    apart_from_outer_call(BG(serialize).level, [&] {
        zval list;
        ZVAL_ARR(&list, objects);
        php_serialize_data_t state = php_var_serialize_init();
        php_var_serialize(&text, &list, &state);
        php_var_serialize_destroy(state);
    });
    if (EG(exception) != nullptr) {
        smart_str_free(&text);
        retype_refusal();
        return Failure::kThrown;
    }
    array_init(&pair);
    Z_TRY_ADDREF_P(value);
    add_next_index_zval(&pair, value);
    add_next_index_str(&pair, smart_str_extract(&text));
    return Failure::kNone;
}

void revive_objects(zval* value) {
    zend_array* pair = Z_ARR_P(value);
    zval objects;
    ZVAL_NULL(&objects);
    ZVAL_NULL(value);
    bool done = unserialize(Z_STR(pair->arPacked[1]), objects);
    zval result;
    ZVAL_COPY(&result, &pair->arPacked[0]);
    if (done) {
        HashTable copies;
        zend_hash_init(&copies, 0, nullptr, nullptr, false);
        done = fill_in(&result, Z_ARR(objects), &copies);
        zend_hash_destroy(&copies);
    }
    if (done) {
        ZVAL_COPY_VALUE(value, &result);
    } else {
        zval_ptr_dtor(&result);
        if (EG(exception) == nullptr) {
            zend_throw_exception(spl_ce_UnexpectedValueException, "The stored value cannot be unserialized", 0);
        }
    }
    GC_DELREF(pair);
    zval_ptr_dtor(&objects);
}

}  // namespace chime::ext::store
