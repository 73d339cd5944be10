// Unsorted buckets that keep timers out of the heap until they are nearly due, so that most never reach it.
//
// Level 0 has 64 buckets of 4 microseconds, and each further level is 64 times as coarse. A timer goes to the finest
// level that reaches from the cursor to its deadline. The invariants:
// - cursor <= earliest() <= each bucket's `earliest` <= the deadline of each timer in that bucket;
// - a bucket's `earliest` lies in its own span. Its timers may lie beyond, because postponing one does not move it;
// - the exception is the few `hastened_` timers, whose deadlines only earliest() reflects. There is a spare page for
//   each, so filing them anew cannot fail.
#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "src/timer/heap.hpp"
#include "src/timer/stacks.hpp"

namespace chime {

class Wheel {
public:
    [[nodiscard]] std::size_t size() const { return size_; }
    // No timer here is due before this.
    [[nodiscard]] Nanos earliest() const { return earliest_; }

    // Whether the wheel can take a deadline: it must not have passed it, and must have the memory.
    [[nodiscard]] CHIME_INLINE bool admits(Nanos when, Nanos now) {
        cursor_ = std::max(cursor_, std::min(now, earliest_));
        return when >= cursor_ && stacks_.reserve(kMostHastened + 1);
    }

    // For a deadline that it admits.
    CHIME_INLINE void insert(Timer& timer) {
        file(timer);
        earliest_ = std::min(earliest_, timer.when);
        ++size_;
    }

    // Gives one of its timers another deadline that it admits. The old one is seldom in the cache, and is as likely
    // to be earlier as later, so no branch waits for it.
    CHIME_INLINE void move(Timer& timer, Nanos when) {
        hastened_[hastened_count_] = &timer;
        hastened_count_ += static_cast<std::uint32_t>(when < timer.when);
        timer.when = when;
        earliest_ = std::min(earliest_, when);
        if (hastened_count_ == kMostHastened) [[unlikely]] {
            file_hastened();
        }
    }

    CHIME_INLINE void erase(const Timer& timer) {
        if (hastened_count_ != 0) file_hastened();
        unfile(timer);
        if (--size_ == 0) on_empty();
    }

    // Tightens earliest(), which erasing leaves as it was.
    void refresh();

    // Moves a bounded number of timers from the earliest bucket to finer ones or to the heap. Needs a refreshed
    // earliest() that has passed. False when memory has run out; no timer is lost.
    [[nodiscard]] bool cascade(Heap& heap);

    template <typename Visitor>
    void for_each(Visitor&& visit) const {
        for_each_bucket([&](unsigned number) { stacks_.for_each(buckets_[number].top, visit); });
    }

    // Touches no timer.
    void clear();

    // For tests: whether the invariants hold.
    [[nodiscard]] bool valid() const;

private:
    static constexpr unsigned kFinestShift = 12;
    static constexpr unsigned kLevelShift = 6;
    static constexpr unsigned kSlots = 1U << kLevelShift;
    static constexpr unsigned kLevels = 9;
    static constexpr std::uint32_t kMostHastened = 32;

    struct Bucket {
        Stacks::Top top = Stacks::kEmpty;
        Nanos earliest = kNever;
    };

    static constexpr unsigned shift_of(unsigned level) { return kFinestShift + level * kLevelShift; }

    [[nodiscard]] CHIME_INLINE unsigned bucket_for(Nanos when) const {
        const auto distance = static_cast<std::uint64_t>(when - cursor_);
        auto level = static_cast<unsigned>(std::bit_width(distance >> (kFinestShift + 1))) / kLevelShift;
        // A full turn ahead would share the cursor's own bucket.
        if ((when >> shift_of(level)) - (cursor_ >> shift_of(level)) >= kSlots) [[unlikely]] {
            ++level;
        }
        return level * kSlots + static_cast<unsigned>(when >> shift_of(level)) % kSlots;
    }

    // Needs a spare page.
    CHIME_INLINE void file(Timer& timer) {
        const unsigned number = bucket_for(timer.when);
        Bucket& bucket = buckets_[number];
        bucket.earliest = std::min(bucket.earliest, timer.when);
        if (bucket.top == Stacks::kEmpty) {
            occupied_[number / kSlots] |= std::uint64_t{1} << number % kSlots;
            occupied_levels_ |= 1U << number / kSlots;
        }
        timer.place = static_cast<std::uint16_t>(number);
        stacks_.push(bucket.top, timer);
    }

    CHIME_INLINE void unfile(const Timer& timer) {
        const unsigned number = timer.place;
        stacks_.erase(buckets_[number].top, timer.index);
        if (buckets_[number].top == Stacks::kEmpty) vacate(number);
    }

    CHIME_INLINE void vacate(unsigned number) {
        buckets_[number] = {};
        occupied_[number / kSlots] &= ~(std::uint64_t{1} << number % kSlots);
    }

    CHIME_INLINE void on_empty() {
        earliest_ = kNever;
        if (stacks_.is_large()) stacks_.clear();
    }

    void file_hastened();

    template <typename Visitor>
    void for_each_bucket(Visitor&& visit) const {
        for (unsigned level = 0; level < kLevels; ++level) {
            for (std::uint64_t slots = occupied_[level]; slots != 0; slots &= slots - 1) {
                visit(level * kSlots + static_cast<unsigned>(std::countr_zero(slots)));
            }
        }
    }

    Nanos cursor_ = 0;
    Nanos earliest_ = kNever;
    std::size_t size_ = 0;
    Stacks stacks_;
    std::uint32_t hastened_count_ = 0;
    unsigned first_ = 0;            // the bucket that refresh() found earliest
    unsigned occupied_levels_ = 0;  // may name a level that has emptied since
    std::array<std::uint64_t, kLevels> occupied_{};
    std::array<Timer*, kMostHastened> hastened_{};
    std::array<Bucket, std::size_t{kLevels} * kSlots> buckets_;
};

}  // namespace chime
