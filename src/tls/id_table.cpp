#include "src/tls/id_table.hpp"

namespace chime::tls::detail {

Id IdTable::add(const Recipe& recipe, bool fast) noexcept {
    Pool& pool = fast ? fast_ : ordinary_;
    std::uint32_t index = pool.first_free;
    if (index != 0) {
        pool.first_free = entries_.items[index].next_free;
    } else if (pool.unused < pool.end && entries_.cover(pool.unused)) {
        index = pool.unused++;
    } else {
        return 0;
    }
    const Id id = Id{++generation_} << 32 | index * sizeof(chime_slot);
    entries_.items[index] = {id, recipe, 0, 0};
    return id;
}

void IdTable::recycle(Id id) noexcept {
    Pool& pool = index_of(id) < CHIME_FAST_SLOTS ? fast_ : ordinary_;
    at(id) = {0, {}, 0, pool.first_free};
    pool.first_free = index_of(id);
}

Entry* IdTable::find(Id id, Kind kind) const noexcept {
    return index_of(id) < entries_.size && at(id).id == id && at(id).recipe.kind == kind ? &at(id) : nullptr;
}

void IdTable::forget_running() const noexcept {
    for (std::size_t index = 0; index < entries_.size; ++index) {
        // Reading first spares a forked child the copy of every page.
        if (entries_.items[index].running != 0) entries_.items[index].running = 0;
    }
}

void IdTable::clear() noexcept {
    entries_.clear();
    const std::uint32_t generation = generation_;
    *this = {};
    generation_ = generation;
}

}  // namespace chime::tls::detail
