#include "src/cron/problem.hpp"

#include <cstdio>

namespace chime::cron {

void Problem::append(std::string_view words) {
    length_ += words.copy(text_ + length_, sizeof text_ - 1 - length_);
    text_[length_] = '\0';
}

void Problem::append(int number) {
    char digits[16];
    std::snprintf(digits, sizeof digits, "%d", number);
    append(digits);
}

void Problem::append(Quoted quoted) {
    constexpr std::size_t kShown = 40;
    append("\"");
    for (const unsigned char byte : quoted.text.substr(0, kShown)) {
        const bool plain = byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\';
        char shown[8];
        std::snprintf(shown, sizeof shown, plain ? "%c" : "\\x%02X", byte);
        append(shown);
    }
    append(quoted.text.size() > kShown ? "\"..." : "\"");
}

}  // namespace chime::cron
