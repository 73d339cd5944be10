#include "ext/deadlines/patience.hpp"

#include "ext/engine/interrupted.hpp"
#include "ext/thread.hpp"

extern "C" {
#include "Zend/zend_weakrefs.h"
}

namespace chime::ext {
namespace {

Nanos destructor_grace(const Deadline& deadline) { return std::max(deadline.grace, kSecond); }

// A destructor that is cut never runs again, and PHP's own handling of one that throws is not sound: it may leak, and
// compiled code may miss the exception. So only one that is stuck is cut. Whether the running one is to be spared.
bool spares_destructor(Deadline& deadline, Nanos now) {
    zend_object* object = destructing_below(deadline.call);
    if (object == nullptr) {
        deadline.spared_until = 0;
        return false;
    }
    // This rings when the object is freed. Retries alone would rarely fall between two slow destructors.
    if (deadline.awaited == nullptr) {
        deadline.awaited = zend_new_array(0);
        deadline.awaited->pDestructor = [](zval* /*entry*/) {
            if (Thread* thread = Thread::active()) thread->deadlines.wakeup.ring_now();
        };
    }
    if (zend_weakrefs_hash_add_ptr(deadline.awaited, object, object) != nullptr) {
        deadline.spared_until = later(now, destructor_grace(deadline));
    }
    return now < deadline.spared_until;
}

// Whether the engine is in a call that began inside the work and should be left to end.
bool in_engine_call(const Deadline& deadline) { return deadline.began_in_plain_code && !engine_allows_throw(); }

// PHP sets exit() aside while a destructor or a signal's handler runs, and forgets it if that throws.
bool would_cancel_exit(const Deadline& deadline) {
    return (destructing_below(deadline.call) != nullptr || in_engine_call(deadline)) && exit_is_under_way();
}

}  // namespace

bool spares_finally(const Deadline& deadline, Nanos now) {
    return now < deadline.patient_until || in_fragile_finally_below(deadline.call);
}

bool waits(Deadline& deadline, Nanos now) {
    if (deadline.patient_until == kNever) deadline.patient_until = later(now, deadline.grace);
    if (spares_destructor(deadline, now) || (now < deadline.patient_until && in_engine_call(deadline))) return true;
    if (would_cancel_exit(deadline)) {
        deadline.cancel_at = later(now, kSecond);
        return true;
    }
    return spares_finally(deadline, now) && finally_is_out_of_reach(deadline.call);
}

// While a call blocks, nothing but the end of a patience can change the answer.
void put_off(Deadline& deadline, Nanos now) {
    const auto if_ahead = [now](Nanos time) { return time > now ? time : kNever; };
    deadline.try_at =
        std::min({if_ahead(deadline.cancel_at), if_ahead(deadline.patient_until), if_ahead(deadline.spared_until)});
}

Nanos end_of_patience(const Deadline& deadline) {
    Nanos end = deadline.cancel_at;
    if (destructing_below(deadline.call) != nullptr) {
        const Nanos until = deadline.spared_until;
        end = std::max(end, until != 0 ? until : later(deadline.cancel_at, destructor_grace(deadline)));
    }
    if (in_engine_call(deadline) || in_finally_below(deadline.call)) {
        const Nanos until = deadline.patient_until;
        end = std::max(end, until != kNever ? until : later(deadline.cancel_at, deadline.grace));
    }
    return end;
}

void stop_awaiting(Deadline& deadline) {
    HashTable* awaited = std::exchange(deadline.awaited, nullptr);
    awaited->pDestructor = nullptr;
    void* object = nullptr;
    ZEND_HASH_FOREACH_PTR(awaited, object) { zend_weakrefs_hash_del(awaited, static_cast<zend_object*>(object)); }
    ZEND_HASH_FOREACH_END();
    zend_array_destroy(awaited);
}

}  // namespace chime::ext
