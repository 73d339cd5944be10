// A row of a table of tests: some PHP code, and what it prints.
#pragma once

#include <ostream>

namespace chime::host {

struct Case {
    const char* name;
    const char* code;
    const char* output;
};

inline std::ostream& operator<<(std::ostream& out, const Case& each) { return out << each.name; }

}  // namespace chime::host
