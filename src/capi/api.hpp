#pragma once

#include "include/chime.h"

namespace chime::capi {

// The function table that other modules call through.
const chime_api* api() noexcept;

}  // namespace chime::capi
