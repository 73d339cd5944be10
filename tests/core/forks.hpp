// Whether the child of a process with threads can start one of its own.
#pragma once

namespace chime {

// TSan refuses, and qemu-user aborts.
#if defined(__SANITIZE_THREAD__) || defined(CHIME_EMULATED)
inline constexpr bool kThreadsAfterFork = false;
#else
inline constexpr bool kThreadsAfterFork = true;
#endif

}  // namespace chime
