// A file that only this process writes.
#pragma once

#include <cstdio>

namespace chime::platform {

// Only its owner may read it, and no program that this one starts inherits it. Null, with errno, if it exists already.
std::FILE* create_private_file(const char* path);

}  // namespace chime::platform
