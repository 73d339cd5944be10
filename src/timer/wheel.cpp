#include "src/timer/wheel.hpp"

#include <span>

namespace chime {
namespace {

constexpr unsigned kSlicePages = 64;      // moved by one cascade, which bounds the pause
constexpr std::uint32_t kFewEnough = 16;  // a bucket this small goes straight to the heap

}  // namespace

void Wheel::file_hastened() {
    for (Timer* timer : std::span(hastened_).first(std::exchange(hastened_count_, 0))) {
        unfile(*timer);
        file(*timer);
    }
}

void Wheel::refresh() {
    if (hastened_count_ != 0) file_hastened();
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
    Stacks::Top& top = buckets_[first_].top;
    const bool few = stacks_.below(top) == Stacks::kEmpty && top - Stacks::bottom(top) < kFewEnough;
    const Nanos heap_until = level == 0 || few ? cursor_ | ((Nanos{1} << shift_of(level)) - 1) : -1;

    for (unsigned pages = 0; pages < kSlicePages && top != Stacks::kEmpty; ++pages) {
        if (!stacks_.reserve(Stacks::kPerPage) || !heap.reserve(Stacks::kPerPage)) return false;
        const Stacks::Top last = top;
        const Stacks::Top next = stacks_.below(last) != Stacks::kEmpty ? stacks_.below(last) : last;
        for (std::uint32_t index = Stacks::bottom(last), ahead = Stacks::bottom(next); index <= last; ++index) {
            CHIME_PREFETCH(&stacks_[std::min(ahead++, next)]);
            Timer& timer = stacks_[index];
            if (timer.when <= heap_until) {
                heap.push(timer);
                --size_;
            } else {
                file(timer);
            }
        }
        top = stacks_.drop_page(last);
    }
    if (top == Stacks::kEmpty) vacate(first_);
    if (size_ == 0) on_empty();
    refresh();
    return true;
}

void Wheel::clear() {
    for_each_bucket([this](unsigned number) { vacate(number); });
    if (size_ != 0) stacks_.clear();
    hastened_count_ = 0;
    cursor_ = 0;
    earliest_ = kNever;
    size_ = 0;
}

bool Wheel::valid() const {
    const std::span hastened = std::span(hastened_).first(hastened_count_);
    bool sound = cursor_ <= earliest_;
    std::size_t count = 0;
    for_each_bucket([&](unsigned number) {
        const Bucket& bucket = buckets_[number];
        const unsigned shift = shift_of(number / kSlots);
        sound = sound && bucket.top != Stacks::kEmpty && earliest_ <= bucket.earliest &&
                (bucket.earliest >> shift) % kSlots == number % kSlots &&
                (bucket.earliest >> shift) - (cursor_ >> shift) < kSlots;
        stacks_.for_each(bucket.top, [&](const Timer& timer) {
            const bool waits = std::find(hastened.begin(), hastened.end(), &timer) != hastened.end();
            sound = sound && timer.place == number && &stacks_[timer.index] == &timer &&
                    timer.when >= (waits ? earliest_ : bucket.earliest);
            ++count;
        });
    });
    return sound && count == size_;
}

}  // namespace chime
