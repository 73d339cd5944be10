// A growable array of plain values that reports a lack of memory instead of throwing, and that gives memory back.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <type_traits>

#include "src/platform/compiler.hpp"

namespace chime {

template <typename T>
class Array {
public:
    Array() = default;
    Array(const Array&) = delete;
    Array& operator=(const Array&) = delete;
    ~Array() { std::free(items_); }

    [[nodiscard]] std::uint32_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    T& operator[](std::size_t index) const { return items_[index]; }
    [[nodiscard]] T& back() const { return items_[size_ - 1]; }
    [[nodiscard]] T* begin() const { return items_; }
    [[nodiscard]] T* end() const { return items_ + size_; }

    // Makes room for this many more.
    [[nodiscard]] bool reserve(std::uint32_t more = 1) { return more <= capacity_ - size_ || grow(more); }
    // Needs room from reserve().
    void push(const T& item) { items_[size_++] = item; }

    // Adds items that have no value yet.
    [[nodiscard]] bool extend(std::uint32_t more) {
        if (!reserve(more)) return false;
        size_ += more;
        return true;
    }

    void truncate(std::uint32_t size) {
        size_ = size;
        if (capacity_ > kAlwaysKept && size < capacity_ / 8) [[unlikely]] {
            resize(std::max(kAlwaysKept, size * 2));
        }
    }

private:
    static_assert(std::is_trivially_copyable_v<T>);
    static constexpr std::uint32_t kAlwaysKept = 256;
    static constexpr std::uint32_t kLargest = 1U << 31;

    // A large array grows by half, which keeps the memory for each timer low.
    CHIME_NOINLINE bool grow(std::uint32_t more) {
        if (capacity_ >= kLargest) return false;
        const std::uint32_t usual = capacity_ < kAlwaysKept ? std::max(16U, capacity_ * 4) : capacity_ + capacity_ / 2;
        return resize(std::max(usual, size_ + more));
    }

    CHIME_NOINLINE bool resize(std::uint32_t capacity) {
        void* items = std::realloc(static_cast<void*>(items_), sizeof(T[1]) * capacity);
        if (items == nullptr) return false;
        items_ = static_cast<T*>(items);
        capacity_ = capacity;
        return true;
    }

    T* items_ = nullptr;
    std::uint32_t size_ = 0;
    std::uint32_t capacity_ = 0;
};

}  // namespace chime
