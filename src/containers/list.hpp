// A doubly linked list of items that carry their own links.
#pragma once

namespace chime {

template <typename T>
struct ListLink {
    T* next = nullptr;
    T** points_here = nullptr;  // null while it is in no list
};

template <typename T, ListLink<T> T::*link>
class List {
public:
    [[nodiscard]] T* front() const { return front_; }

    void move_to_front(T& item) {
        if (front_ == &item) return;
        erase(item);
        item.*link = {front_, &front_};
        if (front_ != nullptr) (front_->*link).points_here = &(item.*link).next;
        front_ = &item;
    }

    // Does nothing if the item is not in the list.
    static void erase(T& item) {
        const ListLink<T> old = item.*link;
        if (old.points_here == nullptr) return;
        *old.points_here = old.next;
        if (old.next != nullptr) (old.next->*link).points_here = old.points_here;
        item.*link = {};
    }

    // Forgets the others without touching them, as a forked child must. `item` may be null.
    void keep_only(T* item) {
        front_ = item;
        if (item != nullptr) item->*link = {nullptr, &front_};
    }

private:
    T* front_ = nullptr;
};

}  // namespace chime
