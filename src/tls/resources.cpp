#include "src/tls/resources.hpp"

#include "src/tls/registry.hpp"

namespace chime::tls {

using detail::Kind;
using detail::Registry;
using detail::Thread;

Resource allocate_id(std::size_t size, Constructor constructor, Destructor destructor) noexcept {
    return Registry::add({Kind::kResource, size, constructor, destructor}, false);
}

Resource allocate_fast_id(std::size_t size, Constructor constructor, Destructor destructor) noexcept {
    return Registry::add({Kind::kResource, size, constructor, destructor}, true);
}

bool free_id(Resource id) noexcept {
    Registry registry;
    detail::Entry* entry = registry.ids().find(id, Kind::kResource);
    if (entry == nullptr) return false;
    entry->recipe.kind = Kind::kDead;
    // Threads come and go while a destructor runs, so each search starts over.
    for (const Thread* thread = registry.first_thread(); thread != nullptr;) {
        chime_slot* slot = thread->find(id);
        if (slot != nullptr) registry.destroy_value(*slot);
        thread = slot != nullptr ? registry.first_thread() : thread->link.next;
    }
    registry.await_idle(id);
    registry.ids().recycle(id);
    return true;
}

void visit(Resource id, chime_visitor visitor, void* context) {
    Registry registry;
    if (registry.ids().find(id, Kind::kResource) == nullptr) return;
    for (const Thread* thread = registry.first_thread(); thread != nullptr; thread = thread->link.next) {
        if (const chime_slot* slot = thread->find(id)) visitor(slot->value, context);
    }
}

void* detail::construct(Resource id) noexcept {
    Registry registry;
    Thread* self = registry.ids().find(id, Kind::kResource) != nullptr ? registry.attach(id) : nullptr;
    if (self == nullptr) return nullptr;
    for (const Unfinished* unfinished = self->unfinished; unfinished != nullptr; unfinished = unfinished->outer) {
        if (unfinished->id == id) return unfinished->copy;
    }
    if (const chime_slot* slot = self->find(id)) return slot->value;
    return self->sealed ? nullptr : registry.construct_copy(*self, id);
}

}  // namespace chime::tls
