#include "ext/engine/override.hpp"

#include <array>

namespace chime::ext {
namespace {

struct Override {
    std::string_view name;
    zif_handler original;
};

std::array<Override, 32> overrides;
std::size_t override_count = 0;

// Looked up each time, because disable_functions frees a function after start-up.
zend_internal_function* find(std::string_view name) {
    return static_cast<zend_internal_function*>(zend_hash_str_find_ptr(CG(function_table), name.data(), name.size()));
}

}  // namespace

void override_function(std::string_view name, zif_handler replacement, zif_handler& original) {
    zend_internal_function* function = find(name);
    if (function == nullptr) return;
    original = function->handler;
    overrides.at(override_count++) = {name, original};
    function->handler = replacement;
}

void restore_functions() {
    while (override_count > 0) {
        const Override& last = overrides[--override_count];
        if (zend_internal_function* function = find(last.name)) function->handler = last.original;
    }
}

void call_handler(zif_handler handler, std::initializer_list<zval> arguments, zval* result) {
    const auto count = static_cast<std::uint32_t>(arguments.size());
    zend_execute_data* call =
        zend_vm_stack_push_call_frame(ZEND_CALL_TOP_FUNCTION, EG(current_execute_data)->func, count, nullptr);
    std::copy(arguments.begin(), arguments.end(), ZEND_CALL_ARG(call, 1));
    handler(call, result);
    zend_vm_stack_free_call_frame(call);
}

}  // namespace chime::ext
