// The entries under one document root and store name: a hash table that also keeps them in the order of their making.
#pragma once

#include <cstring>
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
    Entry* chain;
    Expiry* expiry;  // null without a TTL
    zval value;
    std::uint32_t hash;
    std::uint32_t key_length;

    char* key() { return reinterpret_cast<char*>(this + 1); }
};

// It links entries and owns none.
class Space {
public:
    Space() = default;
    Space(const Space&) = delete;
    Space& operator=(const Space&) = delete;
    ~Space() { resize(1); }

    [[nodiscard]] CHIME_INLINE Entry* find(zend_string* key) const {
        const auto hash = static_cast<std::uint32_t>(zend_string_hash_val(key));
        Entry* entry = buckets_[hash & mask_];
        while (entry != nullptr && (entry->hash != hash || entry->key_length != ZSTR_LEN(key) ||
                                    std::memcmp(entry->key(), ZSTR_VAL(key), ZSTR_LEN(key)) != 0)) {
            entry = entry->chain;
        }
        return entry;
    }

    void insert(Entry& entry) {
        if (++size_ > mask_ + 1) resize((mask_ + 1) * 2);
        link(entry);
        order_.move_to_back(entry);
    }

    void erase(Entry& entry) {
        Entry** link = &buckets_[entry.hash & mask_];
        while (*link != &entry) link = &(*link)->chain;
        *link = entry.chain;
        entry.unlink();
        if (--size_ < (mask_ + 1) / 8) resize((mask_ + 1) / 4);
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
    void link(Entry& entry) { entry.chain = std::exchange(buckets_[entry.hash & mask_], &entry); }

    // Without memory the chains only get longer.
    void resize(std::size_t count) {
        auto* buckets = count == 1 ? &only_bucket_ : static_cast<Entry**>(std::calloc(count, sizeof(Entry*)));
        if (buckets == nullptr) return;
        if (buckets_ != &only_bucket_) std::free(static_cast<void*>(buckets_));
        only_bucket_ = nullptr;
        buckets_ = buckets;
        mask_ = count - 1;
        for_each([this](Entry& entry) { link(entry); });
    }

    Entry* only_bucket_ = nullptr;
    Entry** buckets_ = &only_bucket_;
    std::size_t mask_ = 0;
    std::size_t size_ = 0;
    Ring order_;
};

}  // namespace chime::ext::store
