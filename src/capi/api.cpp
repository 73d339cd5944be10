// The function table that other modules call through, and the one symbol that the library exports.
#ifdef _WIN32
#define CHIME_EXPORT __declspec(dllexport)
#else
#define CHIME_EXPORT __attribute__((visibility("default")))
#endif

#include "include/chime.h"

#include <new>

#include "src/timer/scheduler.hpp"
#include "src/tls/keys.hpp"
#include "src/tls/lifetime.hpp"
#include "src/tls/resources.hpp"

namespace chime::capi {
namespace {

constexpr int status(bool ok) { return ok ? 0 : -1; }

NativeTimer* unwrap(chime_timer* timer) { return reinterpret_cast<NativeTimer*>(timer); }

chime_timer* create_timer(chime_callback callback, void* context, unsigned flags) {
    const NativeTimer::Kind kind = (flags & CHIME_STEALABLE) != 0 ? NativeTimer::kStealable : NativeTimer::kOrdinary;
    return reinterpret_cast<chime_timer*>(new (std::nothrow) NativeTimer(callback, context, kind));
}

int start_timer(chime_timer* timer, std::int64_t delay, std::int64_t period) {
    const NativeTimer::Started started = unwrap(timer)->start(delay, period);
    return started.error != 0 ? -started.error : static_cast<int>(started.prevented);
}

void run_due() {
    if (Scheduler* scheduler = Scheduler::peek()) scheduler->run_due();
}

int sleep(std::int64_t duration) {
    Scheduler* scheduler = Scheduler::current();
    return status(scheduler != nullptr && scheduler->sleep_for(std::max<Nanos>(duration, 0)));
}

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
    .now = platform::monotonic_now,
    .timer_create = create_timer,
    .timer_start = start_timer,
    .timer_stop = [](chime_timer* timer) { return static_cast<int>(unwrap(timer)->stop()); },
    .timer_destroy = [](chime_timer* timer) { delete unwrap(timer); },
    .run_due = run_due,
    .sleep = sleep,
};

}  // namespace
}  // namespace chime::capi

const chime_api* chime_get_api(uint32_t version) { return version == CHIME_API_VERSION ? &chime::capi::kApi : nullptr; }
