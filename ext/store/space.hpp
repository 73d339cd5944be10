// The entries under one document root and store name: a hash table that also keeps them in the order of their making.
#pragma once

#include <algorithm>
#include <cstring>
#include <span>
#include <string>

#include "ext/engine/php.hpp"
#include "src/platform/compiler.hpp"

namespace chime::ext::store {

// A place in a circular list. A list is known by one more of these, which belongs to no item.
struct Ring {
    Ring* next = this;
    Ring* previous = this;

    void unlink() {
        next->previous = previous;
        previous->next = next;
        next = previous = this;
    }

    void move_to_back(Ring& item) {
        item.unlink();
        item.next = this;
        item.previous = std::exchange(previous, &item);
        item.previous->next = &item;
    }
};

struct Expiry;

// Its key follows it in memory.
struct Entry : Ring {
    Expiry* expiry;  // null without a TTL
    zval value;
    std::uint32_t hash;
    std::uint32_t key_length;

    char* key() { return reinterpret_cast<char*>(this + 1); }
};

// It links entries and owns none. Hashes sit in the slots, so a search reads no entry but the one that it finds.
class Space {
public:
    Space() = default;
    Space(const Space&) = delete;
    Space& operator=(const Space&) = delete;
    ~Space() { free_slots(slots_); }

    // PHP's hash puts similar keys side by side, where they would crowd each other's slots.
    CHIME_INLINE static std::uint32_t hash_of(zend_string* key) {
        return static_cast<std::uint32_t>(zend_string_hash_val(key) * 0x9e3779b97f4a7c15ULL >> 32);
    }

    [[nodiscard]] CHIME_INLINE Entry* find(zend_string* key) const {
        const std::uint32_t hash = hash_of(key);
        return probe(hash,
                     [&](const Slot& slot) {
                         return slot.hash == hash && slot.entry->key_length == ZSTR_LEN(key) &&
                                std::memcmp(slot.entry->key(), ZSTR_VAL(key), ZSTR_LEN(key)) == 0;
                     })
            ->entry;
    }

    // Makes room for one more. False when memory has run out.
    [[nodiscard]] bool reserve() {
        return size_ < (mask_ + 1) / 4 * 3 || resize(std::max(kFewestSlots, (mask_ + 1) * 2));
    }

    // Needs room from reserve().
    void insert(Entry& entry) {
        place({&entry, entry.hash});
        order_.move_to_back(entry);
        ++size_;
    }

    void erase(Entry& entry) {
        auto gap = static_cast<std::size_t>(probe(entry.hash, [&](const Slot& slot) { return slot.entry == &entry; }) -
                                            slots_);
        // A search ends at a gap, so those that were placed past this one move up.
        for (std::size_t next = (gap + 1) & mask_; slots_[next].entry != nullptr; next = (next + 1) & mask_) {
            if (((next - slots_[next].hash) & mask_) < ((next - gap) & mask_)) continue;
            slots_[gap] = slots_[next];
            gap = next;
        }
        slots_[gap] = {};
        entry.unlink();
        if (--size_ < (mask_ + 1) / 8 && mask_ >= kFewestSlots) resize((mask_ + 1) / 2);
    }

    void count_as_new(Entry& entry) { order_.move_to_back(entry); }

    [[nodiscard]] std::size_t size() const { return size_; }

    // Oldest first. The visitor may erase the entry that it is given.
    template <typename Visitor>
    void for_each(Visitor&& visit) {
        for (Ring* item = order_.next; item != &order_;) visit(*static_cast<Entry*>(std::exchange(item, item->next)));
    }

    const std::string* name = nullptr;
    std::size_t handles = 0;  // ThreadStore objects
    std::size_t lasting = 0;  // entries without a TTL

private:
    static constexpr std::size_t kFewestSlots = 4;

    struct Slot {
        Entry* entry;
        std::uint32_t hash;
    };

    // The first slot from the hash's own that is empty or matches.
    template <typename Match>
    [[nodiscard]] CHIME_INLINE Slot* probe(std::uint32_t hash, Match match) const {
        std::size_t index = hash & mask_;
        while (slots_[index].entry != nullptr && !match(slots_[index])) index = (index + 1) & mask_;
        return &slots_[index];
    }

    void place(const Slot& slot) {
        *probe(slot.hash, [](const Slot& /*taken*/) { return false; }) = slot;
    }

    bool resize(std::size_t count) {
        auto* slots = static_cast<Slot*>(std::calloc(count, sizeof(Slot)));
        if (slots == nullptr) return false;
        const std::span old(std::exchange(slots_, slots), std::exchange(mask_, count - 1) + 1);
        for (const Slot& slot : old) {
            if (slot.entry != nullptr) place(slot);
        }
        free_slots(old.data());
        return true;
    }

    void free_slots(Slot* slots) const {
        if (slots != &no_slot_) std::free(slots);
    }

    Slot no_slot_{};
    Slot* slots_ = &no_slot_;
    std::size_t mask_ = 0;
    std::size_t size_ = 0;
    Ring order_;
};

}  // namespace chime::ext::store
