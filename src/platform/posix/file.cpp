#include "src/platform/file.hpp"

#include <fcntl.h>
#include <unistd.h>

namespace chime::platform {

std::FILE* create_private_file(const char* path) {
    const int created = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (created < 0) return nullptr;
    // A daemon may have closed its standard descriptors, and its output must not land in this file.
    const int moved = fcntl(created, F_DUPFD_CLOEXEC, 3);
    close(created);
    return fdopen(moved, "w");
}

bool blocks(int descriptor, bool writing) {
    const int flags = fcntl(descriptor, F_GETFL);
    return flags >= 0 && (flags & O_NONBLOCK) == 0 && (flags & O_ACCMODE) != (writing ? O_RDONLY : O_WRONLY);
}

}  // namespace chime::platform
