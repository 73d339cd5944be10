// The document root of the running request, as the server tells it. $_SERVER and putenv() have no say.
#pragma once

#include <string_view>

#include "ext/engine/php.hpp"

namespace chime::ext::store {

// At the start of the module, and at the start and end of each request.
void choose_root_source();
void note_root();
void forget_root();

// A name for the store `name` that no other root and name have. The caller releases it.
zend_string* qualified_name(std::string_view name);

}  // namespace chime::ext::store
