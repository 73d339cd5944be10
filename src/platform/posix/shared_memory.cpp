#include "src/platform/shared_memory.hpp"

#include <sys/mman.h>

namespace chime::platform {

void* map_shared(std::size_t bytes) {
    void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    return memory == MAP_FAILED ? nullptr : memory;
}

void unmap_shared(void* memory, std::size_t bytes) { munmap(memory, bytes); }

}  // namespace chime::platform
