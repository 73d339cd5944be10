#include "ext/store/table.hpp"

#include <new>

namespace chime::ext::store {
namespace {

// The allocator's header for an item, and its share of the slots or the queue.
constexpr std::size_t kOverhead = 5 * sizeof(void*);

std::size_t cost_of(std::size_t key_length, const zval& value, bool expires) {
    return sizeof(Entry) + kOverhead + key_length + Nodes::size_of(value) + (expires ? sizeof(Expiry) + kOverhead : 0);
}

std::size_t cost_of(const Entry& entry) { return cost_of(entry.key_length, entry.value, entry.expiry != nullptr); }

std::size_t cost_of(const Space& space) { return sizeof(Space) + sizeof(std::string) + kOverhead + space.name->size(); }

Entry* make_entry(zend_string* key) {
    void* memory = std::malloc(sizeof(Entry) + ZSTR_LEN(key));
    if (memory == nullptr) return nullptr;
    auto* entry = ::new (memory) Entry();
    entry->hash = Space::hash_of(key);
    entry->key_length = static_cast<std::uint32_t>(ZSTR_LEN(key));
    std::memcpy(entry->key(), ZSTR_VAL(key), ZSTR_LEN(key));
    return entry;
}

}  // namespace

Table::~Table() {
    for (auto& [name, space] : spaces_) {
        space.for_each([this](Entry& entry) {
            nodes.drop(entry.value);
            delete entry.expiry;
            entry.unlink();
            std::free(&entry);
        });
    }
}

Space* Table::open(std::string_view name) {
    try {
        auto& [kept_name, space] = *spaces_.try_emplace(std::string(name)).first;
        space.name = &kept_name;
        ++space.handles;
        return &space;
    } catch (const std::bad_alloc&) {
        return nullptr;
    }
}

void Table::close(Space& space) {
    --space.handles;
    forget_if_unused(space);
}

void Table::forget_if_unused(Space& space) {
    if (space.handles == 0 && space.size() == 0) spaces_.erase(spaces_.find(*space.name));
}

// Adds an entry that is in its space to the totals, or takes it out. A space is charged while it has entries.
void Table::count(Space& space, const Entry& entry, bool present) {
    const auto change = [present](std::size_t& total, std::size_t by) { total = present ? total + by : total - by; };
    const std::size_t cost = cost_of(entry);
    change(stats.entries, 1);
    change(stats.bytes, cost + (space.size() == 1 ? cost_of(space) : 0));
    if (entry.expiry != nullptr) return;
    change(space.lasting, 1);
    change(lasting_bytes_, cost + (space.lasting == (present ? 1 : 0) ? cost_of(space) : 0));
}

void Table::forget_expiry(Entry& entry) {
    if (entry.expiry == nullptr) return;
    deadlines_.stop(*entry.expiry);
    entry.expiry->unlink();
    delete std::exchange(entry.expiry, nullptr);
}

void Table::erase(Space& space, Entry& entry) {
    count(space, entry, false);
    forget_expiry(entry);
    space.erase(entry);
    nodes.drop(entry.value);
    std::free(&entry);
    forget_if_unused(space);
}

Failure Table::put(Space& space, zend_string* key, const zval& value, Nanos ttl, Nanos now) {
    Entry* const old = space.find(key);
    const auto refuse = [&](Failure failure) {
        nodes.drop(value);
        return failure;
    };

    // What would be left if everything else with a TTL were evicted.
    std::size_t least = lasting_bytes_ + cost_of(ZSTR_LEN(key), value, ttl != kNoTtl);
    if (space.lasting == 0) least += cost_of(space);
    if (old != nullptr && old->expiry == nullptr) least -= cost_of(*old);
    if (least > limit || ZSTR_LEN(key) > UINT32_MAX) return refuse(Failure::kFull);

    Entry* entry = old != nullptr ? old : space.reserve() ? make_entry(key) : nullptr;
    if (entry == nullptr) return refuse(Failure::kNoMemory);
    Expiry* expiry = nullptr;
    if (ttl != kNoTtl) {
        expiry = new (std::nothrow) Expiry();
        if (expiry == nullptr || !deadlines_.arm(*expiry, later(now, ttl), now)) {
            delete expiry;
            if (old == nullptr) std::free(entry);
            return refuse(Failure::kNoMemory);
        }
        expiry->space = &space;
        expiry->entry = entry;
    }

    if (old != nullptr) {
        count(space, *old, false);
        if (old->expiry != nullptr && old->expiry->when <= now) space.count_as_new(*old);
        forget_expiry(*old);
        nodes.drop(old->value);
    } else {
        space.insert(*entry);
    }
    ZVAL_COPY_VALUE(&entry->value, &value);
    entry->expiry = expiry;
    mark_used(*entry);
    count(space, *entry, true);
    trim(now);
    return Failure::kNone;
}

void Table::shift_times(Nanos delta) {
    deadlines_.clear([](Timer& /*timer*/) {});
    for (Ring* item = by_use_.next; item != &by_use_;) {
        auto& expiry = *static_cast<Expiry*>(std::exchange(item, item->next));
        const Nanos when = delta > 0 ? later(expiry.when, delta) : time_left(expiry.when, -delta);
        if (!deadlines_.arm(expiry, when, 0)) erase(*expiry.space, *expiry.entry);
    }
}

// Each write also clears away two expired entries, so those that nobody asks for again do not pile up.
void Table::trim(Nanos now) {
    for (int round = 0; deadlines_.earliest() <= now && (round < 2 || stats.bytes > limit); ++round) {
        if (const auto* expired = static_cast<Expiry*>(deadlines_.due(now))) {
            erase(*expired->space, *expired->entry);
        } else if (deadlines_.out_of_memory()) {
            break;
        }
    }
    while (stats.bytes > limit) {
        const auto& coldest = *static_cast<Expiry*>(by_use_.next);
        erase(*coldest.space, *coldest.entry);
        ++stats.evictions;
    }
}

}  // namespace chime::ext::store
