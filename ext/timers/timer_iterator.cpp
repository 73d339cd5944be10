#include "ext/timers/timer_iterator.hpp"

#include "ext/timers/waits.hpp"

namespace chime::ext {
namespace {

struct TimerIterator {
    zend_object_iterator base;
    zval due;
};

zval* due(zend_object_iterator* iterator) { return &reinterpret_cast<TimerIterator*>(iterator)->due; }

void step(zend_object_iterator* iterator) { wait_for_timer(TimerObject::of(Z_OBJ(iterator->data)), due(iterator)); }

const zend_object_iterator_funcs kFunctions = {
    .dtor = [](zend_object_iterator* iterator) { zval_ptr_dtor(&iterator->data); },
    // PHP 8.2 wants an int here, and later versions a zend_result.
    .valid = [](zend_object_iterator* iterator) -> decltype(kFunctions.valid(nullptr)) {
        return Z_TYPE_P(due(iterator)) == IS_DOUBLE ? SUCCESS : FAILURE;
    },
    .get_current_data = due,
    .get_current_key = nullptr,
    .move_forward = step,
    .rewind = step,
    .invalidate_current = nullptr,
    .get_gc = [](zend_object_iterator* iterator, zval** children, int* count) -> HashTable* {
        *children = &iterator->data;
        *count = 1;
        return nullptr;
    },
};

}  // namespace

zend_object_iterator* make_timer_iterator(zend_class_entry* /*type*/, zval* timer, int by_reference) {
    if (by_reference != 0) {
        zend_throw_error(nullptr, "A Chime\\Timer cannot be iterated by reference");
        return nullptr;
    }
    auto* iterator = static_cast<TimerIterator*>(emalloc(sizeof(TimerIterator)));
    zend_iterator_init(&iterator->base);
    ZVAL_COPY(&iterator->base.data, timer);
    iterator->base.funcs = &kFunctions;
    ZVAL_NULL(&iterator->due);
    return &iterator->base;
}

}  // namespace chime::ext
