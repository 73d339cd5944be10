// Keeps PHP from writing to a stored array through an object.
//
// `(object) $array` shares the array as the object's properties. The engine separates them before any write, but
// array_walk(), array_walk_recursive() and mb_convert_variables() do not, and would put request memory into a node.
#pragma once

namespace chime::ext::store {

void override_object_writers();

}  // namespace chime::ext::store
