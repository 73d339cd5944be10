// What Chime tells about itself: stats() and phpinfo().
#pragma once

#include "ext/engine/php.hpp"

namespace chime::ext {

void print_info(zend_module_entry* zend_module);

}  // namespace chime::ext
