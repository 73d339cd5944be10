#include "ext/io/exchanges.hpp"

#include "ext/io/blocked.hpp"

namespace chime::ext {
namespace {

using Op = Channel::Op;

zend_off_t in_buffer(const php_stream* stream) { return stream->writepos - stream->readpos; }

// Asking a TLS stream for its descriptor moves the bytes that it has decrypted into its buffer.
zend_off_t buffered(Channel& channel) {
    php_stream* stream = channel.stream;
    if (channel.encrypted && stream->readfilters.head == nullptr) {
        php_socket_t descriptor = SOCK_ERR;
        channel.undisguised([&] {
            channel.original->cast(stream, PHP_STREAM_AS_FD_FOR_SELECT, reinterpret_cast<void**>(&descriptor));
        });
    }
    return in_buffer(stream);
}

bool has_arrived(const Channel& channel) {
    pollfd readable{channel.socket().socket, POLLIN, 0};
    char byte = 0;
    return platform::poll({&readable, 1}, 0) == platform::Wake::kReady && recv(readable.fd, &byte, 1, MSG_PEEK) > 0;
}

bool in_mid_exchange(Channel& channel, const Channel::Use& use) {
    return use.op == Op::kWrite || (use.op == Op::kRead && (buffered(channel) > 0 || has_arrived(channel)));
}

// The same for the main code, from inside a callback.
bool code_in_mid_exchange(const Channel& channel) {
    return !channel.bound && (channel.code.op == Op::kWrite ||
                              (channel.code.op == Op::kRead && (channel.hidden > 0 || has_arrived(channel))));
}

Channel::Use& own_use(const Thread& thread, Channel& channel) {
    return thread.in_callback ? channel.callback : channel.code;
}

template <typename Visitor>
void for_each_used_since(Thread& thread, std::uint64_t since, Visitor visit) {
    for (Channel* channel = thread.streams.channels.front(); channel != nullptr; channel = channel->by_use.next) {
        if (std::max(channel->code.sequence, channel->callback.sequence) <= since) break;
        const Channel::Use& use = own_use(thread, *channel);
        if (use.sequence > since && use.fiber == EG(current_fiber_context) && !channel->reads_fail)
            visit(*channel, use);
    }
}

bool fail(const char* what) {
    if (EG(exception) == nullptr) {
        php_error_docref(nullptr, E_WARNING,
                         "Cannot %s a connection that a timeout or a timer's callback left in mid-exchange; reconnect",
                         what);
    }
    return false;
}

}  // namespace

bool admit_read(Thread& thread, Channel& channel) {
    channel.doubted = false;
    if (channel.reads_fail) return fail("read from");
    if (!thread.in_callback) return true;
    if (Blocked::refuses_read(thread, channel.stream) || code_in_mid_exchange(channel)) {
        spoil(channel);
        refuse_callback_read();
        return false;
    }
    channel.code.op = Op::kNone;
    return true;
}

bool admit_write(Thread& thread, Channel& channel) {
    if (channel.writes_fail) return fail("write to");
    if (thread.in_callback) {
        // Judged now, before the reply to this write can look like part of the code's.
        if (channel.code.op == Op::kRead && !code_in_mid_exchange(channel)) channel.code.op = Op::kNone;
    } else if (std::exchange(channel.doubted, false) && in_mid_exchange(channel, channel.code)) {
        spoil(channel);
    }
    return true;
}

void spoil(Channel& channel) {
    if (channel.bound) return;
    channel.reads_fail = true;
    channel.hidden = 0;
    channel.stream->readpos = channel.stream->writepos;
    shutdown(channel.socket().socket, SHUT_RD);  // so that a select does not wait for it
}

void abandon_exchanges(Thread& thread, std::uint64_t since) {
    for_each_used_since(thread, since, [](Channel& channel, const Channel::Use& use) {
        if (in_mid_exchange(channel, use)) spoil(channel);
        channel.writes_fail |= channel.torn;
        channel.doubted = true;  // the rest of a reply may still be on its way
    });
}

void doubt_exchanges(Thread& thread, std::uint64_t since) {
    for_each_used_since(thread, since, [](Channel& channel, const Channel::Use& /*use*/) { channel.doubted = true; });
}

void hide_unread_replies(Thread& thread) {
    for (Channel* next = thread.streams.reading.front(); next != nullptr;) {
        Channel& channel = *std::exchange(next, next->by_reading.next);
        // A blocked read is about to fill the buffer, which must not grow under it.
        const zend_off_t unread = Blocked::is(thread, channel.stream) ? in_buffer(channel.stream) : buffered(channel);
        channel.hidden = channel.bound || channel.code.op == Op::kNone ? 0 : unread;
        channel.stream->writepos -= channel.hidden;
        if (channel.hidden == 0) thread.streams.reading.erase(channel);
    }
}

void reveal_unread_replies(Thread& thread) {
    for (Channel* channel = thread.streams.reading.front(); channel != nullptr; channel = channel->by_reading.next) {
        channel->stream->writepos += std::exchange(channel->hidden, 0);
    }
}

void refuse_callback_read() {
    zend_throw_error(nullptr,
                     "A timer's callback cannot read from a connection that the interrupted code is using; "
                     "give the callback its own connection, or wrap the code's exchange in Chime\\critical()");
}

}  // namespace chime::ext
