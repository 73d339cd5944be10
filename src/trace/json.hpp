// Any bytes as the inside of a JSON string.
#pragma once

#include <span>
#include <string_view>

namespace chime::trace {

// Writes as much as fits, never half a character, and ends it with a null byte. A byte that is not UTF-8 becomes
// U+FFFD.
void escape_json(std::string_view text, std::span<char> out);

}  // namespace chime::trace
