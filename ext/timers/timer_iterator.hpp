// foreach over a Timer: each step is a wait().
#pragma once

#include "ext/engine/php.hpp"

namespace chime::ext {

zend_object_iterator* make_timer_iterator(zend_class_entry* type, zval* timer, int by_reference);

}  // namespace chime::ext
