#include "ext/io/blocked.hpp"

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

}  // namespace

Waited Blocked::step(const Wait& wait) {
    if (thread_.holds_callbacks()) return wait.step(thread_);
    const unsigned char* buffer = stream_->readbuf;
    const zend_off_t unread = stream_->writepos - stream_->readpos;
    const Pin pin(stream_);
    volatile Waited waited = Waited::kFailed;
    volatile bool closed = false;
    thread_.streams.blocked = this;
    with_cleanup([&] { waited = wait.step(thread_); },
                 [&] {
                     thread_.streams.blocked = nullptr;
                     closed = pin.release();
                 });
    if (closed) {
        close_later();
    } else if (waited != Waited::kThrown && purpose_ == kReading &&
               (stream_->readbuf != buffer || stream_->writepos - stream_->readpos != unread)) {
        harm_ = Harm::kRead;
    }
    return harm_ == Harm::kNone || waited == Waited::kThrown ? waited : Waited::kFailed;
}

void Blocked::close_later() {
    harm_ = Harm::kClosed;
    // mysqlnd hides its stream from PHP, and has freed the connection that its blocked call would return into.
    if (stream_->res == nullptr) {
        free_stream(stream_);
        zend_error_noreturn(E_ERROR,
                            "A timer's callback closed the connection that the interrupted code was waiting on");
    }
    stream_->eof = 1;
    stream_->res->type = -1;
    stream_->res->ptr = nullptr;
    thread_.streams.closed = {stream_, EG(current_execute_data)};
    raise_interrupt();
}

Waited Blocked::wait(const Wait& wait) {
    if (thread_.streams.closed.stream == stream_) harm_ = Harm::kClosed;
    Waited waited = harm_ == Harm::kNone ? Waited::kAgain : Waited::kFailed;
    while (waited == Waited::kAgain) waited = step(wait);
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
    return true;
}

bool Blocked::free_closed(Thread& thread) {
    const Streams::Closed closed = thread.streams.closed;
    if (closed.stream == nullptr) return true;
    for (const zend_execute_data* frame = EG(current_execute_data); frame != nullptr;
         frame = frame->prev_execute_data) {
        if (frame == closed.call) return false;
    }
    thread.streams.closed = {};
    free_stream(closed.stream);
    return true;
}

}  // namespace chime::ext
