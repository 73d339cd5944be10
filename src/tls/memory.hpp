// Zeroed memory on cache lines of its own, so that one thread's writes never slow another's reads.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <new>

#include "include/chime.h"

namespace chime::tls::detail {

inline constexpr std::align_val_t kAlignment{CHIME_ALIGNMENT};

inline void* allocate_zeroed(std::size_t bytes) noexcept {
    // Some allocators wrap around when they round a huge size up to the alignment.
    if (bytes > PTRDIFF_MAX) return nullptr;
    void* memory = ::operator new(bytes, kAlignment, std::nothrow);
    return memory != nullptr ? std::memset(memory, 0, bytes) : nullptr;
}

inline void deallocate(void* memory) noexcept { ::operator delete(memory, kAlignment); }

// A growing array of plain structs. It has no destructor, because threads can outlive static destructors.
template <typename T>
struct Table {
    // Makes `index` valid. New items are zero, and a failure changes nothing.
    [[nodiscard]] bool cover(std::size_t index) noexcept {
        if (index < size) return true;
        const auto grown_size = std::max<std::size_t>({index + 1, size * 2, CHIME_FAST_SLOTS});
        auto* grown = static_cast<T*>(allocate_zeroed(grown_size * sizeof(T)));
        if (grown == nullptr) return false;
        std::copy_n(items, size, grown);
        deallocate(items);
        *this = {grown, grown_size};
        return true;
    }

    void clear() noexcept {
        deallocate(items);
        *this = {};
    }

    T* items = nullptr;
    std::size_t size = 0;
};

}  // namespace chime::tls::detail
