// Files and pipes.
#pragma once

#include <climits>
#include <cstddef>
#include <cstdio>

namespace chime::platform {

// Only its owner may read it, and no program that this one starts inherits it. Null, with errno, if it exists already.
std::FILE* create_private_file(const char* path);

// Whether a read, or a write, on this descriptor blocks in a way that poll() can wait for.
bool blocks(int descriptor, bool writing);

// The bytes that a pipe takes without blocking, once it polls as writable.
#ifdef PIPE_BUF
inline constexpr std::size_t kPipeRoom = PIPE_BUF;
#else
inline constexpr std::size_t kPipeRoom = 512;
#endif

}  // namespace chime::platform
