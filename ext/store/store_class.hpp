// Chime\ThreadStore.
#pragma once

#include "ext/engine/php.hpp"

namespace chime::ext {

void set_up_store_classes(zend_class_entry* store_class, zend_class_entry* full_class);

}  // namespace chime::ext
