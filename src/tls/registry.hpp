// The process's ids and threads. Private to src/tls.
//
// One lock guards everything here, and no constructor or destructor runs under it. Without the lock, a thread reads
// its own slots and overwrites the values of its own keys. Only the owner moves its slots; other threads touch a
// slot only to end its id, to visit it or to shut down.
#pragma once

#include <mutex>

#include "src/containers/list.hpp"
#include "src/tls/id_table.hpp"

namespace chime::tls::detail {

// A copy whose constructor or destructor is on the stack. Its own thread can fetch it; nobody can visit it.
struct Unfinished {
    Id id;
    void* copy;
    Unfinished* outer;
};

struct Thread {
    // Null unless this thread holds a value for the id.
    [[nodiscard]] chime_slot* find(Id id) const {
        return index_of(id) < slots.size && slots.items[index_of(id)].id == id ? &slots.items[index_of(id)] : nullptr;
    }

    Table<chime_slot> slots;
    ListLink<Thread> link;
    Unfinished* unfinished = nullptr;

    // The owner's thread-local variables, for shutdown() to reset. The exit hook drops the record before they end.
    chime_view* view = nullptr;
    Thread** self = nullptr;

    bool leaving = false;  // Its values are being destroyed.
    bool sealed = false;   // The last round has begun: a new copy would never be destroyed.
};

// Holding one is the only way to the shared state.
class Registry {
public:
    Registry();

    // Returns 0 on failure.
    static Id add(const Recipe& recipe, bool fast);

    IdTable& ids();
    Thread* first_thread();

    // The calling thread's record, if it has one.
    Thread* current();

    // The calling thread's record, with room for the id. Null if memory has run out or the thread's exit hook has run.
    Thread* attach(Id id);

    // Runs the resource's constructor with the lock released. Null on failure.
    void* construct_copy(Thread& self, Id id);

    // Empties a slot and runs its destructor with the lock released.
    void destroy_value(chime_slot& slot);

    // Waits until no other thread is inside the resource's constructor or destructor.
    void await_idle(Id id);

    // Destroys a thread's values and then its record.
    void release(Thread& thread);

    void shut_down();

private:
    template <typename Function>
    void run_unlocked(Id id, void* copy, Function function);

    bool sweep(Thread& thread);

    std::unique_lock<std::mutex> lock_;
};

}  // namespace chime::tls::detail
