#include "src/tls/thread_id.hpp"

#include <atomic>
#include <ctime>

#include "include/chime.h"

namespace chime::tls {
namespace {

// Statics do not survive an unloading, but the process's CPU time does, and every thread has cost some of it.
std::atomic<std::uint64_t> last_id = static_cast<std::uint64_t>(std::clock());  // NOLINT(cert-err58-cpp)
CHIME_THREAD_LOCAL std::uint64_t own_id = 0;

}  // namespace

std::uint64_t thread_id() {
    if (own_id == 0) own_id = ++last_id;
    return own_id;
}

}  // namespace chime::tls
