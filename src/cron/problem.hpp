// Why a schedule was refused.
#pragma once

#include <cstddef>
#include <string_view>

namespace chime::cron {

// The user's text. It is shown in quotes, cut if long, and with every byte but printable ASCII escaped.
struct Quoted {
    std::string_view text;
};

// A phrase whose subject is the schedule: `has a bad hour field "24": 24 is not within 0-23`.
class Problem {
public:
    // Adds strings, numbers and Quoted text. Always false, for a parser to return.
    template <typename... Parts>
    bool say(const Parts&... parts) {
        (append(parts), ...);
        return false;
    }

    [[nodiscard]] const char* c_str() const { return length_ == 0 ? "" : text_; }

private:
    void append(std::string_view words);
    void append(int number);
    void append(Quoted quoted);

    std::size_t length_ = 0;
    char text_[512];
};

}  // namespace chime::cron
