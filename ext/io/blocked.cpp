#include "ext/io/blocked.hpp"

#include <optional>

#include "ext/io/stream_select.hpp"

namespace chime::ext {
namespace {

// Keeps a stream from being freed, and tells afterwards whether anyone tried. PHP has such a state: it leaves a stream
// alone, and only marks it as exposed, when it is to keep the handle and a cookie FILE has taken the stream over.
// That holds for every way of closing one, where PHP_STREAM_FLAG_NO_FCLOSE stops only fclose().
class Pin {
public:
    explicit Pin(php_stream* stream)
        : stream_(stream),
          resource_(stream->res),
          no_close_(stream->flags & PHP_STREAM_FLAG_NO_CLOSE),
          cast_(stream->fclose_stdiocast),
          exposed_(stream->__exposed) {
        if (resource_ != nullptr) GC_ADDREF(resource_);
        stream->flags |= PHP_STREAM_FLAG_NO_CLOSE;
        stream->fclose_stdiocast = PHP_STREAM_FCLOSE_FOPENCOOKIE;
        stream->__exposed = 0;
    }

    // Whether the stream was closed, or its last holder let go of it.
    [[nodiscard]] bool release() const {
        const bool dropped = resource_ != nullptr && (GC_DELREF(resource_) == 0 || resource_->ptr == nullptr);
        const bool closed = stream_->__exposed || dropped;
        stream_->flags = (stream_->flags & ~PHP_STREAM_FLAG_NO_CLOSE) | no_close_;
        stream_->fclose_stdiocast = cast_ & 3U;
        stream_->__exposed = exposed_;
        return closed;
    }

private:
    php_stream* stream_;
    zend_resource* resource_;
    std::uint32_t no_close_;
    unsigned cast_;
    bool exposed_;
};

void free_stream(php_stream* stream) {
    stream->res = nullptr;
    php_stream_free(stream, stream->is_persistent ? PHP_STREAM_FREE_CLOSE_PERSISTENT : PHP_STREAM_FREE_CLOSE);
}

// The running call's other stream, or null: the far side of a copy, or a stream that is layered on the blocked one.
php_stream* companion_of(const php_stream* blocked) {
    zend_execute_data* call = EG(current_execute_data);
    if (call == nullptr || call->func == nullptr || call->func->type != ZEND_INTERNAL_FUNCTION) return nullptr;
    for (std::uint32_t argument = 1; argument <= ZEND_CALL_NUM_ARGS(call); ++argument) {
        php_stream* stream = stream_in(ZEND_CALL_ARG(call, argument));
        if (stream != nullptr && stream != blocked) return stream;
    }
    return nullptr;
}

bool is_running(const Streams::Closed& closed) {
    const zend_execute_data* frame = EG(current_execute_data);
    while (frame != nullptr && frame != closed.call) frame = frame->prev_execute_data;
    return frame != nullptr && frame->func == closed.function;
}

}  // namespace

Waited Blocked::step(const Wait& wait) {
    if (thread_.holds_callbacks()) return wait.step(thread_);
    const unsigned char* buffer = stream_->readbuf;
    const zend_off_t unread = stream_->writepos - stream_->readpos;
    const Pin pin(stream_);
    php_stream* companion = companion_of(stream_);
    const auto companion_pin = companion != nullptr ? std::optional(Pin(companion)) : std::nullopt;
    volatile Waited waited = Waited::kFailed;
    volatile bool closed = false;
    thread_.streams.blocked = this;
    with_cleanup([&] { waited = wait.step(thread_); },
                 [&] {
                     thread_.streams.blocked = nullptr;
                     closed = pin.release();
                     if (companion_pin && companion_pin->release()) close_later(companion);
                 });
    if (closed) {
        harm_ = Harm::kClosed;
        close_later(stream_);
    } else if (waited != Waited::kThrown && purpose_ == kReading &&
               (stream_->readbuf != buffer || stream_->writepos - stream_->readpos != unread)) {
        harm_ = Harm::kRead;
    }
    return harm_ == Harm::kNone || waited == Waited::kThrown ? waited : Waited::kFailed;
}

Streams::Closed* Blocked::find_closed(Thread& thread, const php_stream* stream) {
    for (Streams::Closed& closed : thread.streams.closed) {
        if (closed.stream == stream) return &closed;
    }
    return nullptr;
}

void Blocked::close_later(php_stream* stream) {
    // mysqlnd has freed the connection that its blocked call would return into.
    if (belongs_to_mysqlnd(stream)) {
        free_stream(stream);
        zend_error_noreturn(E_ERROR,
                            "A timer's callback closed the connection that the interrupted code was waiting on");
    }
    stream->eof = 1;
    stream->res->type = -1;
    stream->res->ptr = nullptr;
    // With no room, which takes calls within calls, the stream is leaked.
    const zend_execute_data* call = EG(current_execute_data);
    Streams::Closed* vacant = find_closed(thread_, nullptr);
    if (vacant != nullptr) *vacant = {stream, call, call != nullptr ? call->func : nullptr};
    raise_interrupt();
}

Waited Blocked::wait(const Wait& wait) {
    if (find_closed(thread_, stream_) != nullptr) harm_ = Harm::kClosed;
    Waited waited = harm_ == Harm::kNone ? Waited::kAgain : Waited::kFailed;
    while (waited == Waited::kAgain) {
        waited = step(wait);
        if (waited == Waited::kAgain) waited = after_callbacks_;
    }
    Wait::finish(thread_);
    return waited;
}

Waited Blocked::wait_for(php_socket_t descriptor, short events, Nanos until) {
    pollfd polled{descriptor, events, 0};
    Waited waited = Waited::kSignal;
    while (waited == Waited::kSignal) waited = wait({Wait::kIo, until, {&polled, 1}});
    return waited;
}

bool Blocked::refuses_read(Thread& thread, const php_stream* stream) {
    if (!is(thread, stream)) return false;
    thread.streams.blocked->harm_ = Harm::kRead;
    return true;
}

bool Blocked::queues_write(Thread& thread, const php_stream* stream, const char* bytes, std::size_t count) {
    if (!is(thread, stream) || thread.streams.blocked->purpose_ != kWriting) return false;
    smart_str_appendl(&thread.streams.blocked->backlog_, bytes, count);
    thread.streams.blocked->wrote_ = true;
    return true;
}

bool Blocked::free_closed(Thread& thread) {
    bool all = true;
    for (Streams::Closed& closed : thread.streams.closed) {
        if (closed.stream == nullptr) continue;
        if (is_running(closed)) {
            all = false;
        } else {
            free_stream(std::exchange(closed, {}).stream);
        }
    }
    return all;
}

}  // namespace chime::ext
