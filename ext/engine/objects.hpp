// PHP objects with state of Chime's own: a struct that ends in a zend_object called `std`.
#pragma once

#include "ext/engine/php.hpp"

namespace chime::ext {

template <typename T>
inline zend_object_handlers handlers_of;

// The object of type T whose `std` member this is.
template <typename T>
T& object_of(zend_object* object) {
    return *reinterpret_cast<T*>(reinterpret_cast<char*>(object) - offsetof(T, std));
}

// Makes the class's objects zeroed Ts, which cannot be cloned or compared. Returns the handlers, to add to.
template <typename T>
zend_object_handlers& set_up_class(zend_class_entry* registered, zend_object_free_obj_t free) {
    registered->create_object = [](zend_class_entry* type) {
        auto* self = static_cast<T*>(zend_object_alloc(sizeof(T), type));
        zend_object_std_init(&self->std, type);
        self->std.handlers = &handlers_of<T>;
        return &self->std;
    };
    zend_object_handlers& handlers = handlers_of<T> = std_object_handlers;
    handlers.offset = offsetof(T, std);
    handlers.free_obj = free;
    handlers.clone_obj = nullptr;
    handlers.compare = zend_objects_not_comparable;
    return handlers;
}

}  // namespace chime::ext
