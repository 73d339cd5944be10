#include "src/capi/api.hpp"

#include "src/tls/keys.hpp"
#include "src/tls/lifetime.hpp"
#include "src/tls/resources.hpp"

namespace chime::capi {
namespace {

constexpr int status(bool ok) { return ok ? 0 : -1; }

constexpr chime_api kApi{
    .version = CHIME_API_VERSION,
    .size = sizeof(chime_api),
    .key_create = tls::create_key,
    .key_delete = [](chime_key key) { return status(tls::delete_key(key)); },
    .key_get = tls::get,
    .key_set = [](chime_key key, void* value) { return status(tls::set(key, value)); },
    .resource_allocate = tls::allocate_id,
    .resource_allocate_fast = tls::allocate_fast_id,
    .resource_free = [](chime_resource id) { return status(tls::free_id(id)); },
    .resource_fetch = tls::fetch,
    .resource_peek = tls::peek,
    .resource_visit = tls::visit,
    .thread_free = tls::free_thread,
    .thread_view = []() -> const chime_view* { return &tls::detail::view; },
};

}  // namespace

const chime_api* api() noexcept { return &kApi; }

}  // namespace chime::capi
