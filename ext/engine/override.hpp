// Replaces the handlers of PHP's own functions. Only for start-up and shutdown, when one thread runs.
#pragma once

#include <string_view>

#include "ext/engine/php.hpp"

namespace chime::ext {

// Stores the present handler in `original`, for the replacement to call. A function that PHP lacks is left alone.
void override_function(std::string_view name, zif_handler replacement, zif_handler& original);

void restore_functions();

}  // namespace chime::ext
