// Zeroed memory that forked children go on sharing with their parent.
#pragma once

#include <cstddef>

namespace chime::platform {

// Null on failure.
void* map_shared(std::size_t bytes);
void unmap_shared(void* memory, std::size_t bytes);

}  // namespace chime::platform
