// Linux waits with ppoll and a futex. Other systems, and CHIME_PORTABLE_POSIX, use poll and a pipe.
#include "src/platform/wait.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <ctime>

#if defined(__linux__) && !defined(CHIME_PORTABLE_POSIX)
#define CHIME_LINUX_WAITS
#include <linux/futex.h>
#include <sys/syscall.h>
#endif

namespace chime::platform {
namespace {

// Fits a 32-bit time_t, and an int of milliseconds.
constexpr Nanos kLongestWait = kSecond * 86400 * 20;

timespec to_timespec(Nanos timeout) {
    timeout = std::clamp<Nanos>(timeout, 0, kLongestWait);
    timespec time{};
    time.tv_sec = static_cast<time_t>(timeout / kSecond);
    time.tv_nsec = static_cast<long>(timeout % kSecond);
    return time;
}

Wake outcome(int result) {
    if (result >= 0) return result > 0 ? Wake::kReady : Wake::kElapsed;
    return errno == EINTR ? Wake::kSignal : Wake::kFailed;
}

Wake sleep_for(Nanos timeout) {
    const timespec time = to_timespec(timeout);
    return outcome(nanosleep(&time, nullptr));
}

}  // namespace

#ifdef CHIME_LINUX_WAITS

Wake poll(std::span<pollfd> descriptors, Nanos timeout) {
    if (descriptors.empty()) return sleep_for(timeout);
    // The kernel lets a poll run over by up to 1/200 of its timeout, so a long one ends early and is repeated.
    const timespec time = to_timespec(timeout > 50 * kMillisecond ? timeout - timeout / 128 : timeout);
    return outcome(ppoll(descriptors.data(), descriptors.size(), timeout == kNever ? nullptr : &time, nullptr));
}

bool Event::open() { return true; }  // NOLINT(readability-convert-member-functions-to-static)

void Event::close() { notified_ = 0; }

void Event::notify() {
    if (notified_.exchange(1) == 0) syscall(SYS_futex, &notified_, FUTEX_WAKE_PRIVATE, 1);
}

Wake Event::wait(Nanos timeout) {
    // Always with a timeout: without one, SA_RESTART would hide a signal.
    const timespec time = to_timespec(timeout);
    if (syscall(SYS_futex, &notified_, FUTEX_WAIT_PRIVATE, 0, &time) < 0 && errno == EINTR) return Wake::kSignal;
    return notified_.exchange(0) != 0 ? Wake::kReady : Wake::kElapsed;
}

#else

Wake poll(std::span<pollfd> descriptors, Nanos timeout) {
    if (descriptors.empty()) return sleep_for(timeout);
    const auto millis = static_cast<int>(std::clamp<Nanos>(timeout, 0, kLongestWait) / kMillisecond);
    const Wake wake = outcome(::poll(descriptors.data(), static_cast<nfds_t>(descriptors.size()), millis));
    return wake == Wake::kElapsed && millis == 0 && timeout > 0 ? sleep_for(timeout) : wake;
}

bool Event::open() {
    if (ends_[0] >= 0) return true;
    int ends[2];
    if (pipe(ends) != 0) return false;
    for (const int side : {0, 1}) {
        // A daemon may have closed its standard descriptors, and its output must not land in this pipe.
        ends_[side] = fcntl(ends[side], F_DUPFD_CLOEXEC, 3);
        fcntl(ends_[side], F_SETFL, O_NONBLOCK);
        ::close(ends[side]);
    }
    if (ends_[0] < 0 || ends_[1] < 0) close();
    return ends_[0] >= 0;
}

void Event::close() {
    for (int& end : ends_) {
        if (end >= 0) ::close(end);
        end = -1;
    }
}

void Event::notify() {
    // A write fails only when the pipe is full of notifications.
    [[maybe_unused]] const ssize_t written = write(ends_[1], "", 1);
}

Wake Event::wait(Nanos timeout) {
    pollfd readable{ends_[0], POLLIN, 0};
    const Wake wake = poll({&readable, 1}, timeout);
    char bytes[64];
    while (wake == Wake::kReady && read(ends_[0], bytes, sizeof bytes) > 0) {
    }
    return wake;
}

#endif

}  // namespace chime::platform
