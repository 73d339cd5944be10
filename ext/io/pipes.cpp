#include "ext/io/pipes.hpp"

#include "ext/engine/signals.hpp"
#include "ext/io/blocked.hpp"
#include "ext/io/exchanges.hpp"
#include "src/platform/file.hpp"

extern "C" {
#include "ext/standard/flock_compat.h"
}

namespace chime::ext {
namespace {

php_stream_ops original;

// As the kernel does, a wait goes on after a signal whose handler restarts system calls.
Waited wait_like_a_system_call(Blocked& blocked, const Wait& wait) {
    for (;;) {
        const unsigned before = interrupting_signals_handled();
        const Waited waited = blocked.wait(wait);
        if (waited != Waited::kSignal || before != interrupting_signals_handled()) return waited;
    }
}

// Whether the op would block on a pipe or terminal, and should attend to timers meanwhile. Fills in the descriptor.
bool attends(php_stream* stream, pollfd& polled) {
    if (attentive_thread() == nullptr) return false;
    polled.fd = SOCK_ERR;
    original.cast(stream, PHP_STREAM_AS_FD_FOR_SELECT, reinterpret_cast<void**>(&polled.fd));
    return platform::blocks(static_cast<int>(polled.fd), polled.events == POLLOUT);
}

CHIME_NOINLINE ssize_t read(Thread& thread, php_stream* stream, char* buffer, std::size_t size) {
    if (Blocked::refuses_read(thread, stream)) {
        refuse_callback_read();
        return -1;
    }
    pollfd polled{0, POLLIN, 0};
    if (!attends(stream, polled)) return original.read(stream, buffer, size);
    Blocked blocked(thread, stream, Blocked::kReading);
    const Wait wait{Wait::kIo, kNever, {&polled, 1}};
    Waited waited = wait_like_a_system_call(blocked, wait);
    if (waited == Waited::kSignal) waited = wait_like_a_system_call(blocked, wait);  // PHP tries twice
    if (waited == Waited::kReady) return original.read(stream, buffer, size);
    return blocked.harm() == Blocked::Harm::kClosed ? 0 : -1;
}

CHIME_NOINLINE ssize_t write(Thread& thread, php_stream* stream, const char* bytes, std::size_t count) {
    if (Blocked::queues_write(thread, stream, bytes, count)) return static_cast<ssize_t>(count);
    pollfd polled{0, POLLOUT, 0};
    if (!attends(stream, polled)) return original.write(stream, bytes, count);
    Blocked blocked(thread, stream, Blocked::kWriting);
    const zend_object* unwinding = EG(exception);
    // A pipe's flags are shared, so it is not made non-blocking, but given only what it is sure to have room for.
    const ssize_t written = blocked.write_all(bytes, count, [&](const char* part, std::size_t size) -> ssize_t {
        if (wait_like_a_system_call(blocked, {Wait::kIo, kNever, {&polled, 1}}) != Waited::kReady) return -1;
        return original.write(stream, part, std::min(size, platform::kPipeRoom));
    });
    // After a short count PHP would write the rest, and with no timer left that would block for good.
    return blocked.harm() != Blocked::Harm::kNone || EG(exception) != unwinding ? -1 : written;
}

// Null for a file on disk, which cannot be waited for. Every file comes this way, so the rest is out of line.
CHIME_INLINE Thread* thread_for(const php_stream* stream) {
    return stream->flags & PHP_STREAM_FLAG_NO_SEEK ? Thread::active() : nullptr;
}

ssize_t read(php_stream* stream, char* buffer, std::size_t size) {
    Thread* thread = thread_for(stream);
    return thread != nullptr ? read(*thread, stream, buffer, size) : original.read(stream, buffer, size);
}

ssize_t write(php_stream* stream, const char* bytes, std::size_t count) {
    Thread* thread = thread_for(stream);
    return thread != nullptr ? write(*thread, stream, bytes, count) : original.write(stream, bytes, count);
}

// No system can poll for a lock, so it is tried again at growing intervals.
int lock(Thread& thread, php_stream* stream, int operation) {
    constexpr Nanos kLongestPause = 4 * kMillisecond;
    Blocked blocked(thread, stream, Blocked::kOther);
    for (Nanos pause = 50 * kMicrosecond;; pause = std::min(2 * pause, kLongestPause)) {
        const int result = original.set_option(stream, PHP_STREAM_OPTION_LOCKING, operation | LOCK_NB, nullptr);
        if (result == 0 || errno != EWOULDBLOCK) return result;
        if (wait_like_a_system_call(blocked, {Wait::kIo, platform::monotonic_now() + pause}) != Waited::kElapsed) {
            errno = EINTR;
            return -1;
        }
    }
}

int set_option(php_stream* stream, int option, int value, void* parameter) {
    const bool waits =
        option == PHP_STREAM_OPTION_LOCKING && parameter == nullptr && (value == LOCK_SH || value == LOCK_EX);
    Thread* thread = waits ? attentive_thread() : nullptr;
    return thread != nullptr ? lock(*thread, stream, value) : original.set_option(stream, option, value, parameter);
}

}  // namespace

void wrap_pipes() {
    original = php_stream_stdio_ops;
    php_stream_stdio_ops.set_option = set_option;
    php_stream_stdio_ops.read = read;
    php_stream_stdio_ops.write = write;
}

void unwrap_pipes() { php_stream_stdio_ops = original; }

}  // namespace chime::ext
