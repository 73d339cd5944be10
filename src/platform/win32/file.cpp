#include "src/platform/file.hpp"

#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>

namespace chime::platform {

std::FILE* create_private_file(const char* path) {
    const int created = _open(path, _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY | _O_NOINHERIT, _S_IREAD | _S_IWRITE);
    return created < 0 ? nullptr : _fdopen(created, "wb");
}

// Windows can poll only sockets.
bool blocks(int /*descriptor*/, bool /*writing*/) { return false; }

}  // namespace chime::platform
