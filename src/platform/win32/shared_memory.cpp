#include "src/platform/shared_memory.hpp"

#include <cstdlib>

namespace chime::platform {

// Windows has no fork, so there is nobody to share with.
void* map_shared(std::size_t bytes) { return std::calloc(1, bytes); }

void unmap_shared(void* memory, std::size_t /*bytes*/) { std::free(memory); }

}  // namespace chime::platform
