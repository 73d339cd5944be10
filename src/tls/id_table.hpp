// Which ids are alive, and what each stands for. Not synchronised: the registry's lock guards it.
#pragma once

#include <cstddef>
#include <cstdint>

#include "src/tls/cache.hpp"
#include "src/tls/memory.hpp"

namespace chime::tls::detail {

enum class Kind : std::uint8_t { kDead, kKey, kResource };

struct Recipe {
    Kind kind = Kind::kDead;
    std::size_t size = 0;
    Constructor constructor = nullptr;
    Destructor destructor = nullptr;
};

struct Entry {
    Id id;
    Recipe recipe;
    std::uint32_t running;  // A resource's constructors and destructors that are in progress.
    std::uint32_t next_free;
};

constexpr std::uint32_t index_of(Id id) { return static_cast<std::uint32_t>(id) / sizeof(chime_slot); }

class IdTable {
public:
    // Returns 0 when memory or ids have run out.
    Id add(const Recipe& recipe, bool fast) noexcept;

    // Makes the id's slot available again. No thread may still hold a value in it.
    void recycle(Id id) noexcept;

    // Null unless the id is alive and of this kind. Entries move when the table grows.
    [[nodiscard]] Entry* find(Id id, Kind kind) const noexcept;

    [[nodiscard]] Entry& at(Id id) const noexcept { return entries_.items[index_of(id)]; }

    void forget_running() const noexcept;

    // Generations go on counting, so ids from before stay dead.
    void clear() noexcept;

private:
    struct Pool {
        std::uint32_t unused;
        std::uint32_t end;
        std::uint32_t first_free = 0;
    };

    static constexpr std::uint32_t kMaxSlots = 1U << 24;

    Table<Entry> entries_;
    Pool fast_{1, CHIME_FAST_SLOTS};
    Pool ordinary_{CHIME_FAST_SLOTS, kMaxSlots};
    std::uint32_t generation_ = 0;
};

}  // namespace chime::tls::detail
