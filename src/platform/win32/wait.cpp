#include "src/platform/wait.hpp"

#include <windows.h>

#include <algorithm>
#include <cerrno>

namespace chime::platform {
namespace {

constexpr Nanos kLongestWait = kSecond * 86400 * 20;
constexpr DWORD kHighResolution = 2;  // CREATE_WAITABLE_TIMER_HIGH_RESOLUTION, which older SDKs lack

// A plain timeout is rounded to the 15.6 ms system tick. A high-resolution timer, where there is one, is not.
Wake wait_for(HANDLE event, Nanos timeout) {
    timeout = std::clamp<Nanos>(timeout, 0, kLongestWait);
    HANDLE timer = CreateWaitableTimerExW(nullptr, nullptr, kHighResolution, TIMER_ALL_ACCESS);
    if (timer == nullptr) timer = CreateWaitableTimerExW(nullptr, nullptr, 0, TIMER_ALL_ACCESS);
    if (timer == nullptr) return Wake::kFailed;
    LARGE_INTEGER due;
    due.QuadPart = -(timeout / 100) - 1;
    SetWaitableTimer(timer, &due, 0, nullptr, nullptr, FALSE);
    const HANDLE handles[] = {timer, event};
    const DWORD woken = WaitForMultipleObjects(event == nullptr ? 1 : 2, handles, FALSE, INFINITE);
    CloseHandle(timer);
    if (woken == WAIT_FAILED) return Wake::kFailed;
    return woken == WAIT_OBJECT_0 ? Wake::kElapsed : Wake::kReady;
}

}  // namespace

Wake poll(std::span<pollfd> descriptors, Nanos timeout) {
    if (descriptors.empty()) return wait_for(nullptr, timeout);
    const auto millis = static_cast<int>(std::clamp<Nanos>(timeout, 0, kLongestWait) / kMillisecond);
    const int ready = WSAPoll(descriptors.data(), static_cast<ULONG>(descriptors.size()), millis);
    if (ready < 0) {
        errno = ENOTSOCK;
        return Wake::kFailed;
    }
    if (ready > 0) return Wake::kReady;
    return millis == 0 && timeout > 0 ? wait_for(nullptr, timeout) : Wake::kElapsed;
}

bool Event::open() {
    if (handle_ == nullptr) handle_ = CreateEventW(nullptr, FALSE, FALSE, nullptr);
    return handle_ != nullptr;
}

void Event::close() {
    if (handle_ != nullptr) CloseHandle(handle_);
    handle_ = nullptr;
}

void Event::notify() { SetEvent(handle_); }

Wake Event::wait(Nanos timeout) { return wait_for(handle_, timeout); }

}  // namespace chime::platform
