// A 4-ary min-heap of timers. Deadlines sit in the slots, so a comparison follows a pointer only to break a tie.
#pragma once

#include "src/containers/array.hpp"
#include "src/timer/timer.hpp"

namespace chime {

class Heap {
public:
    [[nodiscard]] bool empty() const { return slots_.empty(); }
    [[nodiscard]] std::size_t size() const { return slots_.size(); }
    [[nodiscard]] Timer& top() const { return *slots_[0].timer; }
    [[nodiscard]] Nanos earliest() const { return empty() ? kNever : slots_[0].when; }

    // Makes room for this many more. False when memory has run out.
    [[nodiscard]] bool reserve(std::uint32_t more = 1) { return slots_.reserve(more); }

    // Needs room from reserve().
    void push(Timer& timer) {
        timer.place = Timer::kInHeap;
        slots_.push({});
        sift_up(slots_.size() - 1, {timer.when, &timer});
    }

    // Reads only the timer's index, so its deadline may have changed already.
    void erase(const Timer& timer) {
        const Slot last = slots_.back();
        slots_.truncate(slots_.size() - 1);
        if (last.timer != &timer) sift_up(sink_hole(timer.index), last);
    }

    template <typename Visitor>
    void for_each(Visitor&& visit) const {
        for (const Slot& slot : slots_) visit(*slot.timer);
    }

    void clear() { slots_.truncate(0); }

    // For tests: whether the heap's invariants hold.
    [[nodiscard]] bool valid() const {
        for (std::size_t i = 0; i < size(); ++i) {
            const Timer& timer = *slots_[i].timer;
            if (timer.place != Timer::kInHeap || timer.index != i || timer.when != slots_[i].when) return false;
            if (i > 0 && before(slots_[i], slots_[(i - 1) / kArity])) return false;
        }
        return true;
    }

private:
    static constexpr std::size_t kArity = 4;

    struct Slot {
        Nanos when;
        Timer* timer;
    };

    static bool before(const Slot& a, const Slot& b) {
        if (a.when == b.when) [[unlikely]] {
            return a.timer->order < b.timer->order;
        }
        return a.when < b.when;
    }

    void put(std::size_t index, const Slot& slot) {
        slots_[index] = slot;
        slot.timer->index = static_cast<std::uint32_t>(index);
    }

    void sift_up(std::size_t hole, const Slot& slot) {
        while (hole > 0 && before(slot, slots_[(hole - 1) / kArity])) {
            put(hole, slots_[(hole - 1) / kArity]);
            hole = (hole - 1) / kArity;
        }
        put(hole, slot);
    }

    // Moves a hole down to a leaf. The slot that fills it came from a leaf, so it seldom has to rise.
    std::size_t sink_hole(std::size_t hole) {
        const auto earlier = [this](std::size_t a, std::size_t b) {
            return a + (b - a) * static_cast<std::size_t>(before(slots_[b], slots_[a]));  // no branch to mispredict
        };
        for (std::size_t first = hole * kArity + 1; first < size(); first = hole * kArity + 1) {
            std::size_t least = first;
            if (first + kArity <= size()) {
                least = earlier(earlier(first, first + 1), earlier(first + 2, first + 3));
            } else {
                for (std::size_t child = first + 1; child < size(); ++child) least = earlier(least, child);
            }
            put(hole, slots_[least]);
            hole = least;
        }
        return hole;
    }

    Array<Slot> slots_;
};

}  // namespace chime
