#include "src/trace/json.hpp"

#include <cstdio>

namespace chime::trace {
namespace {

// The length of the UTF-8 sequence of two or more bytes that starts the text, or 0.
std::size_t sequence_length(std::string_view text) {
    const auto byte = [&](std::size_t i) { return i < text.size() ? static_cast<unsigned char>(text[i]) : 0U; };
    const unsigned lead = byte(0);
    if (lead < 0xc2 || lead > 0xf4) return 0;
    const std::size_t length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    for (std::size_t i = 1; i < length; ++i) {
        if ((byte(i) & 0xc0) != 0x80) return 0;
    }
    const bool overlong = (lead == 0xe0 && byte(1) < 0xa0) || (lead == 0xf0 && byte(1) < 0x90);
    const bool not_a_character = (lead == 0xed && byte(1) >= 0xa0) || (lead == 0xf4 && byte(1) >= 0x90);
    return overlong || not_a_character ? 0 : length;
}

}  // namespace

void escape_json(std::string_view text, std::span<char> out) {
    std::size_t used = 0;
    while (!text.empty()) {
        const auto byte = static_cast<unsigned char>(text[0]);
        const std::size_t length = byte < 0x80 ? 1 : sequence_length(text);
        std::string_view piece = text.substr(0, length);
        char escaped[7];
        // Angle brackets too, for a viewer that puts a name into a page.
        if (length == 0 || byte < ' ' || std::string_view("\"\\<>\x7f").find(text[0]) != std::string_view::npos) {
            std::snprintf(escaped, sizeof escaped, "\\u%04x", length == 0 ? 0xfffdU : byte);
            piece = escaped;
        }
        if (used + piece.size() >= out.size()) break;
        used += piece.copy(&out[used], piece.size());
        text.remove_prefix(length == 0 ? 1 : length);
    }
    out[used] = '\0';
}

}  // namespace chime::trace
