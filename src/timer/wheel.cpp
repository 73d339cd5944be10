#include "src/timer/wheel.hpp"

namespace chime {
namespace {

constexpr std::uint32_t kSlice = 2048;    // timers moved by one cascade, which bounds the pause
constexpr std::uint32_t kFewEnough = 16;  // a bucket this small goes straight to the heap
constexpr std::uint32_t kPrefetchAhead = 16;

}  // namespace

void Wheel::refresh() {
    earliest_ = kNever;
    for (unsigned levels = occupied_levels_; levels != 0; levels &= levels - 1) {
        const auto level = static_cast<unsigned>(std::countr_zero(levels));
        if (occupied_[level] == 0) {
            occupied_levels_ &= ~(1U << level);
            continue;
        }
        const auto here = static_cast<unsigned>(cursor_ >> shift_of(level)) % kSlots;
        const auto ahead = static_cast<unsigned>(std::countr_zero(std::rotr(occupied_[level], static_cast<int>(here))));
        const unsigned number = level * kSlots + (here + ahead) % kSlots;
        if (buckets_[number].earliest < earliest_) {
            earliest_ = buckets_[number].earliest;
            first_ = number;
        }
    }
}

bool Wheel::cascade(Heap& heap) {
    // With the cursor inside the bucket's span, each of its timers belongs to a finer level or to another slot.
    cursor_ = earliest_;
    const unsigned level = first_ / kSlots;
    Array<Timer*>& timers = buckets_[first_].timers;
    const std::uint32_t count = timers.size();
    const Nanos span_end = cursor_ | ((Nanos{1} << shift_of(level)) - 1);
    const Nanos heap_until = level == 0 || count <= kFewEnough ? span_end : -1;

    // A slice is taken from the end, but in the order of arming, which spares the heap from sifting ties.
    const std::uint32_t start = count > kSlice ? count - kSlice : 0;
    std::uint32_t kept = start;
    for (std::uint32_t i = start; i < count; ++i) {
        CHIME_PREFETCH(timers[std::min(i + kPrefetchAhead, count - 1)]);
        Timer& timer = *timers[i];
        const bool imminent = timer.when <= heap_until;
        if (imminent ? heap.push(timer) : file(timer)) [[likely]] {
            size_ -= static_cast<std::size_t>(imminent);
        } else {
            timer.index = kept;
            timers[kept++] = &timer;
        }
    }
    truncate(first_, kept);
    refresh();
    return kept == start;
}

void Wheel::clear() {
    for_each_bucket([this](unsigned number) { truncate(number, 0); });
    cursor_ = 0;
    earliest_ = kNever;
    size_ = 0;
}

bool Wheel::valid() const {
    bool sound = cursor_ <= earliest_;
    std::size_t count = 0;
    for_each_bucket([&](unsigned number) {
        const Bucket& bucket = buckets_[number];
        const unsigned shift = shift_of(number / kSlots);
        sound = sound && !bucket.timers.empty() && earliest_ <= bucket.earliest &&
                (bucket.earliest >> shift) % kSlots == number % kSlots &&
                (bucket.earliest >> shift) - (cursor_ >> shift) < kSlots;
        for (std::uint32_t i = 0; i < bucket.timers.size(); ++i, ++count) {
            const Timer& timer = *bucket.timers[i];
            sound = sound && timer.place == number && timer.index == i && timer.when >= bucket.earliest;
        }
    });
    return sound && count == size_;
}

}  // namespace chime
