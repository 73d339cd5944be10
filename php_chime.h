/* PHP's static build finds the module through this file. */
#ifndef PHP_CHIME_H
#define PHP_CHIME_H

#include "php.h"

#define PHP_CHIME_VERSION "0.1.0"

BEGIN_EXTERN_C()
extern zend_module_entry chime_module_entry;
END_EXTERN_C()

#define phpext_chime_ptr &chime_module_entry

#endif
