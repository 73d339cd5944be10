// Stacks of timers that take pages from one shared array, so that none is copied as it grows. A stack is known by its
// top: the index of its last timer. Indexes stay valid when the array moves.
#pragma once

#include <utility>

#include "src/containers/array.hpp"
#include "src/timer/timer.hpp"

namespace chime {

class Stacks {
public:
    using Top = std::uint32_t;
    static constexpr Top kEmpty = UINT32_MAX;  // like the end of a full page
    static constexpr std::uint32_t kPerPage = 31;

    // Makes sure of this many spare pages. False when memory has run out.
    [[nodiscard]] CHIME_INLINE bool reserve(std::uint32_t pages) { return spare_count_ >= pages || grow(pages); }

    // Needs a spare page.
    CHIME_INLINE void push(Top& top, Timer& timer) {
        std::uint32_t index = top + 1;
        if (index % kPage == 0) [[unlikely]] {
            --spare_count_;
            index = spare_ + 1;
            spare_ = std::exchange(slots_[spare_].link, top);
        }
        timer.index = top = index;
        slots_[index].timer = &timer;
    }

    // The stack's last timer fills the gap.
    CHIME_INLINE void erase(Top& top, std::uint32_t index) {
        Timer* last = slots_[top].timer;
        slots_[index].timer = last;
        last->index = index;
        top = top % kPage == 1 ? drop_page(top) : top - 1;
    }

    // Makes the stack's last page a spare one, and returns the top that is left.
    CHIME_INLINE Top drop_page(Top top) {
        ++spare_count_;
        const std::uint32_t page = page_of(top);
        return std::exchange(slots_[page].link, std::exchange(spare_, page));
    }

    // The last page of a stack holds the timers from bottom(top) to `top`.
    static std::uint32_t bottom(Top top) { return page_of(top) + 1; }
    [[nodiscard]] Top below(Top top) const { return slots_[page_of(top)].link; }
    Timer& operator[](std::uint32_t index) const { return *slots_[index].timer; }

    template <typename Visitor>
    void for_each(Top top, Visitor&& visit) const {
        for (; top != kEmpty; top = below(top)) {
            for (std::uint32_t index = bottom(top); index <= top; ++index) visit((*this)[index]);
        }
    }

    // For when every stack is empty, or has been given up.
    void clear() {
        slots_.truncate(0);
        spare_count_ = 0;
    }

    // Whether clear() would give much memory back.
    [[nodiscard]] bool is_large() const { return slots_.size() > (1U << 14); }

private:
    static constexpr std::uint32_t kPage = kPerPage + 1;

    // A page's first slot links it: to the top of the page below, or to the next spare page.
    union Slot {
        Timer* timer;
        std::uint32_t link;
    };

    static std::uint32_t page_of(Top top) { return top - top % kPage; }

    CHIME_NOINLINE bool grow(std::uint32_t pages) {
        const std::uint32_t first = slots_.size();
        if (!slots_.extend((pages - spare_count_) * kPage)) return false;
        for (std::uint32_t end = slots_.size(); end > first; end -= kPage) drop_page(end - 1);
        return true;
    }

    Array<Slot> slots_;
    std::uint32_t spare_ = 0;
    std::uint32_t spare_count_ = 0;
};

}  // namespace chime
