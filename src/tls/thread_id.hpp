#pragma once

#include <cstdint>

namespace chime::tls {

// A number for the calling thread that no other thread in the process ever has.
std::uint64_t thread_id();

}  // namespace chime::tls
