// Checks on arguments that several functions take.
#pragma once

#include "ext/engine/php.hpp"
#include "src/platform/compiler.hpp"
#include "src/platform/time.hpp"

namespace chime::ext {

// The nanoseconds in an argument, or -1 with a ValueError. A period must be more than zero.
CHIME_INLINE Nanos duration_argument(double seconds, std::uint32_t argument, bool period = false) {
    if (is_plain_delay(seconds)) [[likely]] {
        return from_seconds(seconds);
    }
    if (period ? seconds > 0 : !std::isnan(seconds)) return from_seconds(seconds);
    zend_argument_value_error(argument, seconds <= 0 ? "must be greater than 0" : "must not be NAN");
    return -1;
}

}  // namespace chime::ext
