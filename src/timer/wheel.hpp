// Unsorted buckets that keep timers out of the heap until they are nearly due, so that most never reach it.
//
// Level 0 has 64 buckets of 4 microseconds, and each further level is 64 times as coarse. A timer goes to the finest
// level that reaches from the cursor to its deadline. The invariants:
// - cursor <= earliest() <= each bucket's `earliest` <= the deadline of each timer in that bucket;
// - a bucket's `earliest` lies in its own span. Its timers may lie beyond, because postponing one does not move it.
#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "src/timer/array.hpp"
#include "src/timer/heap.hpp"

namespace chime {

class Wheel {
public:
    [[nodiscard]] std::size_t size() const { return size_; }
    // No timer here is due before this.
    [[nodiscard]] Nanos earliest() const { return earliest_; }
    // The wheel takes no deadline before this.
    [[nodiscard]] Nanos cursor() const { return cursor_; }

    void catch_up(Nanos now) { cursor_ = std::max(cursor_, std::min(now, earliest_)); }

    // False when memory has run out; the timer is then as it was.
    [[nodiscard]] CHIME_INLINE bool insert(Timer& timer) {
        if (!file(timer)) return false;
        earliest_ = std::min(earliest_, timer.when);
        ++size_;
        return true;
    }

    // Reads only the timer's place and index.
    CHIME_INLINE void erase(const Timer& timer) {
        Bucket& bucket = buckets_[timer.place];
        Timer* last = bucket.timers.back();
        bucket.timers[timer.index] = last;
        last->index = timer.index;
        truncate(timer.place, bucket.timers.size() - 1);
        if (--size_ == 0) earliest_ = kNever;
    }

    // Tightens earliest(), which erasing leaves as it was.
    void refresh();

    // Moves a bounded number of timers from the earliest bucket to finer ones or to the heap. Needs a refreshed
    // earliest() that has passed. False when memory has run out; no timer is lost.
    [[nodiscard]] bool cascade(Heap& heap);

    template <typename Visitor>
    void for_each(Visitor&& visit) const {
        for_each_bucket([&](unsigned number) {
            for (Timer* timer : buckets_[number].timers) visit(*timer);
        });
    }

    void clear();

    // For tests: whether the invariants hold.
    [[nodiscard]] bool valid() const;

private:
    static constexpr unsigned kFinestShift = 12;
    static constexpr unsigned kLevelShift = 6;
    static constexpr unsigned kSlots = 1U << kLevelShift;
    static constexpr unsigned kLevels = 9;

    struct Bucket {
        Array<Timer*> timers;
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

    [[nodiscard]] CHIME_INLINE bool file(Timer& timer) {
        const unsigned number = bucket_for(timer.when);
        Bucket& bucket = buckets_[number];
        if (!bucket.timers.reserve()) return false;
        bucket.earliest = std::min(bucket.earliest, timer.when);
        if (bucket.timers.empty()) {
            occupied_[number / kSlots] |= std::uint64_t{1} << number % kSlots;
            occupied_levels_ |= 1U << number / kSlots;
        }
        timer.place = static_cast<std::uint16_t>(number);
        timer.index = bucket.timers.size();
        bucket.timers.push(&timer);
        return true;
    }

    CHIME_INLINE void truncate(unsigned number, std::uint32_t size) {
        buckets_[number].timers.truncate(size);
        if (size != 0) return;
        buckets_[number].earliest = kNever;
        occupied_[number / kSlots] &= ~(std::uint64_t{1} << number % kSlots);
    }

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
    unsigned first_ = 0;            // the bucket that refresh() found earliest
    unsigned occupied_levels_ = 0;  // may name a level that has emptied since
    std::array<std::uint64_t, kLevels> occupied_{};
    std::array<Bucket, std::size_t{kLevels} * kSlots> buckets_;
};

}  // namespace chime
