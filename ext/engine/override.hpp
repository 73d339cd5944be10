// Replaces the handlers of PHP's own functions. That is only for start-up and shutdown, when one thread runs.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <string_view>

#include "ext/engine/php.hpp"

namespace chime::ext {

// Stores the present handler in `original`, for the replacement to call. A function that PHP lacks is left alone.
void override_function(std::string_view name, zif_handler replacement, zif_handler& original);

void restore_functions();

// A string literal as a template argument.
template <std::size_t kSize>
struct FunctionName {
    constexpr FunctionName(const char (&given)[kSize]) {  // NOLINT(google-explicit-constructor)
        std::copy_n(given, kSize, text);
    }
    char text[kSize]{};
};

// For a replacement that serves several functions, and is handed the original of each.
template <FunctionName kName, void (*kWrapper)(zif_handler original, INTERNAL_FUNCTION_PARAMETERS)>
void wrap_function() {
    static zif_handler original = nullptr;
    // A lambda would not have PHP's calling convention on every platform.
    struct Replacement {
        static ZEND_NAMED_FUNCTION(handler) { kWrapper(original, INTERNAL_FUNCTION_PARAM_PASSTHRU); }
    };
    override_function(kName.text, Replacement::handler, original);
}

// Calls a handler from inside a function, with other arguments than that function's. They stay the caller's.
void call_handler(zif_handler handler, std::initializer_list<zval> arguments, zval* result);

}  // namespace chime::ext
