// Values that are or contain objects. All of this may run PHP code, which may use the store.
//
// Such a value is stored as a pair: the value with a stand-in for each object, and one serialization of all those
// objects. So two slots that held one object do so again, and the arrays around the objects keep their sharing and lose
// their references like any other.
#pragma once

#include "ext/store/copy.hpp"

namespace chime::ext::store {

// Adds the value's objects to `objects`, by handle, and makes the pair for copy_value().
Failure serialize_objects(zval* value, std::size_t budget, HashTable* objects, zval& pair);

// For a value from copy_value() that is in the store.
inline bool has_objects(const zval& stored) {
    return Z_TYPE_INFO(stored) == IS_ARRAY_EX && Node::of(Z_ARR(stored)).shape.has_objects;
}

// Replaces a lent pair with the value that it stands for, or with null and an exception.
void revive_objects(zval* value);

}  // namespace chime::ext::store
