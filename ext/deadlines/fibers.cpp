#include "ext/deadlines/fibers.hpp"

#include "ext/deadlines/cancel.hpp"

namespace chime::ext {
namespace {

// What a fiber sets aside while another runs.
enum Item : std::uint8_t {
    kDeadline,
    // The instruction that its frame is unwinding from. PHP keeps one for the whole thread, and crashes when unwinding
    // destroys a suspended fiber, which overwrites it. With timeouts any code can be unwound.
    kThrowSite,
};

zend_ulong key_of(const zend_fiber_context* fiber, Item item) {
    return reinterpret_cast<std::uintptr_t>(fiber) / sizeof(void*) + item;
}

void set_aside(HashTable*& table, zend_ulong key, const void* value) {
    if (table == nullptr) table = zend_new_array(0);
    zend_hash_index_update_ptr(table, key, const_cast<void*>(value));
}

template <typename T>
T* take_back(HashTable*& table, zend_ulong key) {
    void* value = table != nullptr ? zend_hash_index_find_ptr(table, key) : nullptr;
    if (value == nullptr) return nullptr;
    zend_hash_index_del(table, key);
    if (zend_hash_num_elements(table) == 0) zend_array_destroy(std::exchange(table, nullptr));
    return static_cast<T*>(value);
}

void on_switch(zend_fiber_context* from, zend_fiber_context* to) {
    Thread* thread = Thread::peek();
    if (thread == nullptr) return;
    Deadlines& deadlines = thread->deadlines;
    if (deadlines.innermost != nullptr) {
        set_aside(deadlines.suspended, key_of(from, kDeadline), deadlines.innermost);
    }
    const zend_execute_data* top = EG(current_execute_data);
    if (from->status != ZEND_FIBER_STATUS_DEAD && is_user_frame(top) && top->opline == EG(exception_op)) {
        set_aside(deadlines.suspended, key_of(from, kThrowSite), EG(opline_before_exception));
    }
    if (const auto* site = take_back<const zend_op>(deadlines.suspended, key_of(to, kThrowSite))) {
        EG(opline_before_exception) = site;
    }
    deadlines.innermost = take_back<Deadline>(deadlines.suspended, key_of(to, kDeadline));
    if (deadlines.innermost != nullptr) resume_deadlines(*thread);
}

}  // namespace

void watch_fibers() { zend_observer_fiber_switch_register(on_switch); }

}  // namespace chime::ext
