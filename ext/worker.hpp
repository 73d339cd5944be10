// Worker mode, in which one script serves many requests. The server tells the engine of those only by deactivating and
// activating its SAPI from inside the script. What a request sets up ends with it; what the rest sets up goes on.
#pragma once

namespace chime::ext {

void watch_worker_requests();
void unwatch_worker_requests();

}  // namespace chime::ext
