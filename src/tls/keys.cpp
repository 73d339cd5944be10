#include "src/tls/keys.hpp"

#include "src/tls/registry.hpp"

namespace chime::tls {

using detail::Kind;
using detail::Registry;
using detail::Thread;

Key create_key(Destructor destructor) noexcept { return Registry::add({Kind::kKey, 0, nullptr, destructor}, false); }

bool delete_key(Key key) noexcept {
    Registry registry;
    if (registry.ids().find(key, Kind::kKey) == nullptr) return false;
    for (const Thread* thread = registry.first_thread(); thread != nullptr; thread = thread->link.next) {
        if (chime_slot* slot = thread->find(key)) *slot = {};
    }
    registry.ids().recycle(key);
    return true;
}

bool detail::set_first(Key key, void* value) noexcept {
    Registry registry;
    const Thread* self = registry.ids().find(key, Kind::kKey) != nullptr ? registry.attach(key) : nullptr;
    if (self == nullptr) return false;
    self->slots.items[index_of(key)] = {key, value};
    return true;
}

}  // namespace chime::tls
