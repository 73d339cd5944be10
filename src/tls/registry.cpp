#include "src/tls/registry.hpp"

#include <array>
#include <condition_variable>
#include <utility>

#include "src/platform/os_key.hpp"
#include "src/tls/lifetime.hpp"

#ifndef _WIN32
#include <pthread.h>
#endif

namespace chime::tls::detail {
namespace {

namespace os_key = platform::os_key;

// Lives on the stack of whoever waits, so that State needs no destructor and a forked child can drop it.
struct Waiter {
    std::condition_variable progress;
    ListLink<Waiter> link;
};

struct State {
    std::mutex mutex;
    IdTable ids;
    List<Thread, &Thread::link> threads;
    List<Waiter, &Waiter::link> waiters;
    bool has_os_key = false;
    bool shutting_down = false;
};

// Threads can outlive static destructors, so the state is never destroyed. It is a template so that constexpr may
// lapse on MinGW, whose mutex is initialised at run time.
template <typename T>
union Immortal {
    constexpr Immortal() : value() {}
    ~Immortal() {}  // NOLINT(modernize-use-equals-default): the default is deleted where a mutex is not trivial.
    T value;
};
Immortal<State> immortal;
constinit State& state = immortal.value;

constinit std::array<chime_slot, CHIME_FAST_SLOTS> no_slots{};
constexpr chime_view kNoView{no_slots.data(), sizeof(no_slots)};

CHIME_THREAD_LOCAL Thread* this_thread;

// Storage made after the exit hook would leak, and its record would point into a dead thread.
CHIME_THREAD_LOCAL bool has_exited;

Thread* find_current() {
    if constexpr (kCached) return this_thread;
    return state.has_os_key ? static_cast<Thread*>(os_key::get()) : nullptr;
}

// Returns when a constructor, a destructor or a thread has ended, or for no reason.
void await_progress(std::unique_lock<std::mutex>& lock) {
    Waiter waiter;
    state.waiters.move_to_front(waiter);
    waiter.progress.wait(lock);  // NOLINT(bugprone-spuriously-wake-up-functions): the callers loop.
    state.waiters.erase(waiter);
}

void wake_waiters() {
    for (Waiter* each = state.waiters.front(); each != nullptr; each = each->link.next) each->progress.notify_one();
}

// After this the owner no longer finds the record, and the record no longer points at the owner.
void disown(Thread& thread) {
    if (thread.view == nullptr) return;
    *std::exchange(thread.view, nullptr) = kNoView;
    *std::exchange(thread.self, nullptr) = nullptr;
}

void on_thread_exit() {
    Registry registry;
    // shutdown() cannot reset this thread's OS value, so without a cache the record is left to it.
    if (Thread* self = kCached || !state.shutting_down ? registry.current() : nullptr) registry.release(*self);
    if constexpr (kCached) has_exited = true;
}

#ifdef _WIN32
bool guard_forks() { return true; }
#else
// The other threads' copies may be half changed, so the child neither destroys nor frees them.
void reset_in_child() {
    state.threads.keep_only(find_current());
    state.waiters = {};
    state.shutting_down = false;
    state.ids.forget_running();
    state.mutex.unlock();
}

// The C library drops the handlers when it unloads this library.
bool guard_forks() {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    static bool guarded = false;
    pthread_once(&once, [] {
        guarded = pthread_atfork([] { state.mutex.lock(); }, [] { state.mutex.unlock(); }, reset_in_child) == 0;
    });
    return guarded;
}
#endif

Thread* add_current() {
    void* memory = allocate_zeroed(sizeof(Thread));
    if (memory == nullptr || !os_key::set(memory)) {
        deallocate(memory);
        return nullptr;
    }
    auto* self = ::new (memory) Thread;
    state.threads.move_to_front(*self);
    if constexpr (kCached) {
        self->view = &view;
        self->self = &this_thread;
        this_thread = self;
    }
    return self;
}

}  // namespace

CHIME_THREAD_LOCAL chime_view view = kNoView;

void* find_uncached(Id id) noexcept {
    Registry registry;
    const Thread* self = registry.current();
    const chime_slot* slot = self != nullptr ? self->find(id) : nullptr;
    return slot != nullptr ? slot->value : nullptr;
}

Registry::Registry() {
    guard_forks();
    lock_ = std::unique_lock(state.mutex);
}

Id Registry::add(const Recipe& recipe, bool fast) {
    if (!guard_forks()) return 0;
    Registry registry;
    if (!state.has_os_key) state.has_os_key = os_key::create(on_thread_exit);
    return state.has_os_key ? registry.ids().add(recipe, fast) : 0;
}

IdTable& Registry::ids() { return state.ids; }
Thread* Registry::first_thread() { return state.threads.front(); }
Thread* Registry::current() { return find_current(); }

Thread* Registry::attach(Id id) {
    if (kCached && has_exited) return nullptr;
    Thread* self = current();
    if (self == nullptr) self = add_current();
    if (self == nullptr || !self->slots.cover(index_of(id))) return nullptr;
    if (self->view != nullptr) *self->view = {self->slots.items, self->slots.size * sizeof(chime_slot)};
    return self;
}

template <typename Function>
void Registry::run_unlocked(Id id, void* copy, Function function) {
    Thread* self = current();
    Unfinished unfinished{id, copy, self != nullptr ? self->unfinished : nullptr};
    if (self != nullptr) self->unfinished = &unfinished;
    ++ids().at(id).running;
    lock_.unlock();
    function();
    lock_.lock();
    // It is already zero if the function forked and this is the child.
    if (std::uint32_t& running = ids().at(id).running; running != 0) --running;
    if (self != nullptr) self->unfinished = unfinished.outer;
    wake_waiters();
}

void* Registry::construct_copy(Thread& self, Id id) {
    const Recipe recipe = ids().at(id).recipe;
    void* copy = allocate_zeroed(recipe.size);
    if (copy == nullptr) return nullptr;
    int status = 0;
    if (recipe.constructor != nullptr) run_unlocked(id, copy, [&] { status = recipe.constructor(copy); });
    if (status != 0) {
        deallocate(copy);
        return nullptr;
    }
    chime_slot& slot = self.slots.items[index_of(id)];
    slot = {id, copy};
    if (ids().find(id, Kind::kResource) != nullptr) return copy;
    // free_id() came by meanwhile and is waiting for this thread.
    destroy_value(slot);
    return nullptr;
}

void Registry::destroy_value(chime_slot& slot) {
    const chime_slot taken = std::exchange(slot, {});
    const Recipe recipe = ids().at(taken.id).recipe;
    if (recipe.kind != Kind::kKey) {
        if (recipe.destructor != nullptr) run_unlocked(taken.id, taken.value, [&] { recipe.destructor(taken.value); });
        deallocate(taken.value);
    } else if (recipe.destructor != nullptr) {
        // Not counted as running, since POSIX lets a destructor delete its own key.
        lock_.unlock();
        recipe.destructor(taken.value);
        lock_.lock();
    }
}

void Registry::await_idle(Id id) {
    while (ids().at(id).running != 0) await_progress(lock_);
}

// One round of destructors; false if there was nothing to destroy. Later ids tend to depend on earlier ones, so it
// goes downwards. A destructor may move the slots.
bool Registry::sweep(Thread& thread) {
    bool found = false;
    for (std::size_t index = thread.slots.size; index-- > 0;) {
        if (thread.slots.items[index].value == nullptr) continue;
        destroy_value(thread.slots.items[index]);
        found = true;
    }
    return found;
}

void Registry::release(Thread& thread) {
    const bool own = &thread == current();
    thread.leaving = true;
    // Another thread may exit, and take its variables along, as soon as the lock is released.
    if (!own) disown(thread);
    for (int round = 1; round <= kDestructorRounds; ++round) {
        thread.sealed = round == kDestructorRounds;
        if (!sweep(thread)) break;
    }
    disown(thread);
    // With a cache, the OS key's value only arms the exit hook, which still has to mark the thread as exited.
    if (own && !kCached) static_cast<void>(os_key::set(nullptr));
    state.threads.erase(thread);
    thread.slots.clear();
    deallocate(&thread);
    wake_waiters();
}

void Registry::shut_down() {
    state.shutting_down = true;
    // The caller's own record goes last, because the other threads' destructors may use it.
    while (Thread* first = first_thread()) {
        Thread* self = current();
        Thread* other = first != self ? first : self->link.next;
        if (other == nullptr) {
            release(*self);
        } else if (!other->leaving) {
            release(*other);
        } else {
            await_progress(lock_);
        }
    }
    if (std::exchange(state.has_os_key, false)) os_key::destroy();
    ids().clear();
    state.shutting_down = false;
}

}  // namespace chime::tls::detail
