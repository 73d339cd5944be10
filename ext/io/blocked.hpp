// A call that waits on a stream, and the guard that keeps that stream whole while callbacks run inside the call.
#pragma once

#include "ext/wait.hpp"

extern "C" {
#include "Zend/zend_smart_str.h"
}

namespace chime::ext {

// Lives on the C stack of the call.
class Blocked {
public:
    enum Purpose : std::uint8_t { kReading, kWriting, kOther };

    // Beyond what Wait reports.
    enum class Harm : std::uint8_t { kNone, kClosed, kRead };

    Blocked(Thread& thread, php_stream* stream, Purpose purpose)
        : thread_(thread), stream_(stream), purpose_(purpose) {}

    // Never gives kAgain. When a callback has closed the stream or read from it, it gives kFailed, and harm() says so.
    Waited wait(const Wait& wait);

    // Waits for a descriptor, and outlasts signals as PHP's sockets do.
    Waited wait_for(php_socket_t descriptor, short events, Nanos until);

    // For a TLS stream. A callback's feof() or write may draw bytes out of the kernel, where no poll sees them, so
    // waits give kReady whenever callbacks have run.
    void try_after_callbacks() { after_callbacks_ = Waited::kReady; }

    [[nodiscard]] Harm harm() const { return harm_; }

    // Writes all of the bytes, and then what callbacks wrote meanwhile, through write_some(bytes, count).
    // Returns how many of the caller's own were written, or the first result if that was a failure.
    template <typename WriteSome>
    ssize_t write_all(const char* bytes, std::size_t count, WriteSome write_some) {
        std::size_t done = 0;
        ssize_t written = 0;
        while (done < count && (written = write_some(bytes + done, count - done)) > 0) {
            done += static_cast<std::size_t>(written);
            wrote_ = true;
        }
        // Callbacks may add to the backlog, and so move it, while a part of it is being written.
        while (written > 0 && backlog_.s != nullptr) {
            zend_string* part = smart_str_extract(&backlog_);
            for (std::size_t sent = 0; sent < ZSTR_LEN(part) && written > 0;
                 sent += static_cast<std::size_t>(written)) {
                written = write_some(ZSTR_VAL(part) + sent, ZSTR_LEN(part) - sent);
            }
            zend_string_release(part);
        }
        smart_str_free(&backlog_);
        return done > 0 ? static_cast<ssize_t>(done) : written;
    }

    // Whether it has accepted any bytes, a callback's included.
    [[nodiscard]] bool wrote() const { return wrote_; }

    // For the ops that a callback reaches.
    static bool is(const Thread& thread, const php_stream* stream) {
        return thread.streams.blocked != nullptr && thread.streams.blocked->stream_ == stream;
    }
    static bool refuses_read(Thread& thread, const php_stream* stream);
    // True if the bytes would have split a write, and will follow it instead.
    static bool queues_write(Thread& thread, const php_stream* stream, const char* bytes, std::size_t count);

    // Frees the streams that callbacks closed, if their call has returned. False if that has to wait.
    static bool free_closed(Thread& thread);
    // For a stream that PHP is freeing.
    static void forget(Thread& thread, const php_stream* stream) {
        if (Streams::Closed* closed = find_closed(thread, stream)) *closed = {};
    }

private:
    Waited step(const Wait& wait);
    void close_later(php_stream* stream);
    static Streams::Closed* find_closed(Thread& thread, const php_stream* stream);

    Thread& thread_;
    php_stream* stream_;
    Purpose purpose_;
    Harm harm_ = Harm::kNone;
    Waited after_callbacks_ = Waited::kAgain;
    bool wrote_ = false;
    smart_str backlog_{};
};

// When a timeout of PHP's, given as a timeval, ends on the monotonic clock.
inline Nanos deadline_after(const timeval* timeout) {
    if (timeout == nullptr || timeout->tv_sec < 0 || timeout->tv_sec >= kNever / kSecond / 2) return kNever;
    return later(platform::monotonic_now(),
                 timeout->tv_sec * kSecond + std::max<Nanos>(0, timeout->tv_usec) * kMicrosecond);
}

}  // namespace chime::ext
