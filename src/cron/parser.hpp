// Reads a schedule's text. docs/cron.md has the syntax.
#pragma once

#include <cstddef>
#include <string_view>

#include "src/cron/problem.hpp"
#include "src/cron/schedule.hpp"

namespace chime::cron {

inline constexpr std::size_t kLongestText = 1024;

struct Parsed {
    Schedule schedule;
    std::string_view zone;  // the name in a TZ= prefix, within the text; empty without one
};

// False, with a problem, unless the text is a schedule that some date matches.
[[nodiscard]] bool parse(std::string_view text, Parsed& parsed, Problem& problem);

}  // namespace chime::cron
