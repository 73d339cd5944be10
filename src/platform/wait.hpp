// Blocking the calling thread. Every wait may end before its timeout, so callers loop on the clock.
#pragma once

#include <atomic>
#include <cstdint>
#include <span>

#include "src/platform/time.hpp"

#ifdef _WIN32
#include <winsock2.h>
#else
#include <poll.h>
#endif

namespace chime::platform {

enum class Wake : std::uint8_t { kElapsed, kReady, kSignal, kFailed };

// The event of out-of-band data. WSAPoll() fails when it is asked for POLLPRI.
#ifdef _WIN32
inline constexpr int kPollUrgent = POLLRDBAND;
#else
inline constexpr int kPollUrgent = POLLPRI;
#endif

// Waits for one of `descriptors`, which may be empty. With kFailed, errno says why.
Wake poll(std::span<pollfd> descriptors, Nanos timeout);

// One thread waits, and any thread notifies. A notification is kept until a wait has returned kReady for it.
// Unlike a condition variable, it shows a signal to the waiter.
class Event {
public:
    Event() = default;
    Event(const Event&) = delete;
    Event& operator=(const Event&) = delete;
    ~Event() { close(); }

    // Does nothing when it is open already.
    [[nodiscard]] bool open();
    // A forked child closes what it inherited, and opens its own.
    void close();

    void notify();
    Wake wait(Nanos timeout);

private:
#if defined(_WIN32)
    void* handle_ = nullptr;
#elif defined(__linux__) && !defined(CHIME_PORTABLE_POSIX)
    std::atomic<std::uint32_t> notified_ = 0;
#else
    int ends_[2] = {-1, -1};
#endif
};

}  // namespace chime::platform
