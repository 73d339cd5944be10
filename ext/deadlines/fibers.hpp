// Deadlines follow their fiber.
#pragma once

namespace chime::ext {

// PHP forgets the observer when it shuts down.
void watch_fibers();

}  // namespace chime::ext
