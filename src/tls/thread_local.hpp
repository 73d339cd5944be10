// One T per thread, on a fast resource id. allocate() and free() must not race with other calls on the same object;
// the rest may be called from any thread.
#pragma once

#include <new>

#include "src/tls/lifetime.hpp"
#include "src/tls/resources.hpp"

namespace chime::tls {

// Constant-initialised and trivially destructible, so it is safe as a static in a library that gets unloaded.
template <typename T>
class ThreadLocal {
public:
    constexpr ThreadLocal() = default;
    ThreadLocal(const ThreadLocal&) = delete;
    ThreadLocal& operator=(const ThreadLocal&) = delete;

    // Starts afresh, freeing any copies from before. False when memory or fast ids have run out.
    [[nodiscard]] bool allocate() noexcept {
        static_assert(alignof(T) <= CHIME_ALIGNMENT);
        free();
        id_ = allocate_fast_id(sizeof(T), construct, [](void* copy) { static_cast<T*>(copy)->~T(); });
        return id_ != 0;
    }

    // Destroys every thread's copy on the calling thread.
    void free() noexcept {
        free_id(id_);
        id_ = 0;
    }

    // Constructs on first use. Null if not allocated, if memory has run out or if T's constructor throws.
    [[nodiscard]] T* get() const noexcept { return static_cast<T*>(fetch_fast(id_)); }

    // Never constructs.
    [[nodiscard]] T* peek() const noexcept { return static_cast<T*>(peek_fast(id_)); }

    // Calls visitor(T&) for each thread's copy, under the rules of tls::visit().
    template <typename Visitor>
    void visit(Visitor visitor) const {
        tls::visit(
            id_, [](void* copy, void* context) { (*static_cast<Visitor*>(context))(*static_cast<T*>(copy)); },
            &visitor);
    }

private:
    static int construct(void* copy) noexcept {
        try {
            ::new (copy) T();
            return 0;
        } catch (...) {
            return -1;
        }
    }

    Resource id_ = 0;
};

}  // namespace chime::tls
