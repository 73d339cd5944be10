// Worker mode, in which one script serves many requests. The server tells the engine of those only by deactivating and
// activating its SAPI from inside the script. What a request sets up ends with it; what the rest sets up goes on.
#pragma once

#include "ext/thread.hpp"

namespace chime::ext {

// Whether the running request has replaced the error handler.
inline bool has_request_handler(const Thread& thread) {
    const WorkerRequest& request = thread.worker_request;
    return request.scope != 0 && Z_PTR(thread.error_handler.given) != Z_PTR(request.boot_handler.given);
}

void watch_worker_requests();
void unwatch_worker_requests();

}  // namespace chime::ext
