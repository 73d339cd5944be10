// PHP's own four sleeps, on the shared wait.
#pragma once

namespace chime::ext {

void override_sleeps();

}  // namespace chime::ext
