#include "src/tls/lifetime.hpp"

#include "src/platform/os_key.hpp"
#include "src/tls/registry.hpp"

namespace chime::tls {

void free_thread() noexcept {
    detail::Registry registry;
    detail::Thread* self = registry.current();
    if (self != nullptr && !self->leaving && self->unfinished == nullptr) registry.release(*self);
}

void shutdown() noexcept { detail::Registry().shut_down(); }

const char* backend_name() noexcept { return platform::os_key::backend_name(); }

}  // namespace chime::tls
