#include "ext/io/sockets.hpp"

#include <cstring>
#include <new>
#include <string_view>

#include "ext/io/blocked.hpp"
#include "ext/io/connect.hpp"
#include "ext/io/exchanges.hpp"

namespace chime::ext {
namespace {

using Op = Channel::Op;

// A channel exists only on a thread that has state.
Thread& owner() { return *Thread::peek(); }

// Since PHP 8.3, a read that only tops up what the buffer gave does not block.
template <typename Stream>
bool tops_up(const Stream* stream) {
    if constexpr (requires { stream->has_buffered_data; }) return stream->has_buffered_data;
    return false;
}

// The thread, if this socket's next op would block and should attend to timers meanwhile.
Thread* attentive_to(const Channel& channel) {
    const php_netstream_data_t& socket = channel.socket();
    const bool never_waits = !channel.encrypted && socket.timeout.tv_sec == 0 && socket.timeout.tv_usec == 0;
    return socket.is_blocked && socket.socket != SOCK_ERR && !never_waits ? attentive_thread() : nullptr;
}

// One blocking read or write, which `attempt` makes with PHP's own op. That op does all that PHP would, to the point of
// reporting the socket's timeout; it is only kept from waiting.
template <typename Attempt>
ssize_t transfer(Blocked& blocked, Channel& channel, short events, Attempt attempt) {
    php_netstream_data_t& socket = channel.socket();
    const bool unlimited = socket.timeout.tv_sec == 0 && socket.timeout.tv_usec == 0;
    const Nanos until = unlimited ? kNever : deadline_after(&socket.timeout);
    if (channel.encrypted) blocked.try_after_callbacks();
    // TLS may hold bytes that a poll does not see, and what a poll sees may be less than a record, so it tries first.
    // Even then there is a wait, one that is over at once: a stream that never blocks must not keep timers waiting.
    for (bool first = channel.encrypted;; first = false) {
        const Waited waited = first ? blocked.wait({Wait::kIo, 0}) : blocked.wait_for(socket.socket, events, until);
        if (waited == Waited::kThrown || blocked.harm() != Blocked::Harm::kNone) return -1;
        if (!channel.encrypted || (!first && waited != Waited::kReady)) {
            const timeval timeout = std::exchange(socket.timeout, {0, 1});
            volatile ssize_t moved = 0;
            with_cleanup([&] { moved = attempt(); }, [&] { socket.timeout = timeout; });
            if (waited != Waited::kReady || !socket.timeout_event) return moved;
            continue;  // another process was quicker
        }
        const ssize_t moved = without_blocking(channel, attempt);
        if (moved != 0 || channel.stream->eof || php_socket_errno() != EWOULDBLOCK) return moved;
    }
}

// MySQL does not answer COM_STMT_CLOSE, with which each prepared statement ends, so that write opens no exchange.
bool gets_no_reply(const Channel& channel, const char* bytes, std::size_t count) {
    constexpr std::string_view kCloseStatement("\x05\0\0\0\x19", 5);  // length, sequence number, command
    constexpr std::size_t kWithStatementId = 9;
    return count == kWithStatementId && belongs_to_mysqlnd(channel.stream) &&
           std::string_view(bytes, count).starts_with(kCloseStatement);
}

// What a read that did not complete leaves behind.
ssize_t failed_read(Thread& thread, const Blocked& blocked, Channel& channel) {
    if (blocked.harm() == Blocked::Harm::kClosed) return 0;
    spoil(channel);
    admit_read(thread, channel);
    return -1;
}

template <typename Attempt>
CHIME_INLINE ssize_t read_with(Channel& channel, bool waits, Attempt attempt) {
    Thread& thread = owner();
    if ((channel.reads_fail || channel.doubted || thread.in_callback) && !admit_read(thread, channel)) return -1;
    ssize_t count = 0;
    if (waits && attentive_to(channel) != nullptr) {
        const zend_object* unwinding = EG(exception);
        Blocked blocked(thread, channel.stream, Blocked::kReading);
        count = transfer(blocked, channel, POLLIN, attempt);
        const bool cut = blocked.harm() != Blocked::Harm::kNone || EG(exception) != unwinding || thread.deadlines.cut;
        if (count < 0 && cut && !channel.bound) return failed_read(thread, blocked, channel);
    } else {
        count = attempt();
    }
    if (count > 0) record(thread, channel, Op::kRead);
    return count;
}

template <typename Attempt>
CHIME_INLINE ssize_t write_with(Channel& channel, const char* bytes, std::size_t count, Attempt attempt) {
    Thread& thread = owner();
    if (channel.writes_fail || channel.doubted || thread.in_callback) {
        if (!admit_write(thread, channel)) return -1;
        if (Blocked::queues_write(thread, channel.stream, bytes, count)) return static_cast<ssize_t>(count);
        if (thread.in_callback && channel.torn) return 0;  // as if the socket were still full
    }
    ssize_t written = 0;
    if (attentive_to(channel) != nullptr) {
        Blocked blocked(thread, channel.stream, Blocked::kWriting);
        bool stopped = false;
        written = blocked.write_all(bytes, count, [&](const char* part, std::size_t size) {
            const ssize_t moved = transfer(blocked, channel, POLLOUT, [&] { return attempt(part, size); });
            stopped = moved <= 0;
            return moved;
        });
        // TLS may have sent part of a record that it has not yet reported.
        const bool cut = stopped && (EG(exception) != nullptr || blocked.harm() != Blocked::Harm::kNone);
        if (cut && (blocked.wrote() || channel.encrypted)) {
            spoil(channel);
            channel.writes_fail = true;
        }
        // PHP would try the rest again, and wait out the socket's timeout a second time.
        channel.timed_out_writing = stopped && written > 0 && static_cast<std::size_t>(written) < count && !cut;
    } else {
        written = attempt(bytes, count);
    }
    if (written <= 0) return written;
    if (!gets_no_reply(channel, bytes, count)) record(thread, channel, Op::kWrite);
    if (!thread.in_callback) channel.torn = !channel.socket().is_blocked && static_cast<std::size_t>(written) < count;
    return written;
}

ssize_t read(php_stream* stream, char* buffer, std::size_t size) {
    Channel& channel = Channel::of(stream);
    return read_with(channel, !tops_up(stream), [&] { return channel.original->read(stream, buffer, size); });
}

ssize_t write(php_stream* stream, const char* bytes, std::size_t count) {
    Channel& channel = Channel::of(stream);
    if (std::exchange(channel.timed_out_writing, false)) return -1;
    return write_with(channel, bytes, count,
                      [&](const char* part, std::size_t size) { return channel.original->write(stream, part, size); });
}

int close(php_stream* stream, int close_handle) {
    Channel& channel = Channel::of(stream);
    const php_stream_ops* original = channel.original;
    stream->ops = original;
    // A client that accept() gives up on still has its server's ops.
    if (channel.stream == stream) {
        Blocked::forget(owner(), stream);
        owner().streams.remove(channel);
    }
    return original->close(stream, close_handle);
}

bool listens(const Channel& channel) {
    int listening = 0;
    socklen_t size = sizeof listening;
    getsockopt(channel.socket().socket, SOL_SOCKET, SO_ACCEPTCONN, reinterpret_cast<char*>(&listening), &size);
    return listening != 0;
}

// stream_socket_recvfrom() and stream_socket_sendto(), which block without a timeout. On a listener they fail at once.
int send_or_receive(Channel& channel, php_stream_xport_param& call) {
    Thread& thread = owner();
    const bool sends = call.op == php_stream_xport_param::STREAM_XPORT_OP_SEND;
    call.outputs.returncode = -1;
    if (!(sends ? admit_write(thread, channel) : admit_read(thread, channel))) return PHP_STREAM_OPTION_RETURN_OK;
    if (!sends && channel.socket().is_blocked && !(call.inputs.flags & STREAM_OOB) && attentive_thread() != nullptr &&
        !listens(channel)) {
        Blocked blocked(thread, channel.stream, Blocked::kReading);
        if (blocked.wait_for(channel.socket().socket, POLLIN, kNever) != Waited::kReady) {
            if (!channel.bound) failed_read(thread, blocked, channel);
            return PHP_STREAM_OPTION_RETURN_OK;
        }
    }
    const int result = channel.original->set_option(channel.stream, PHP_STREAM_OPTION_XPORT_API, 0, &call);
    if (call.outputs.returncode > 0) record(thread, channel, sends ? Op::kWrite : Op::kRead);
    return result;
}

int set_option(php_stream* stream, int option, int value, void* parameter) {
    Channel* channel = &Channel::of(stream);
    // accept() gives a client its server's ops, and may shake hands with it before it returns.
    if (channel->stream != stream) channel = adopt_socket(stream, channel->original);
    if (channel == nullptr) return stream->ops->set_option(stream, option, value, parameter);

    if (option == PHP_STREAM_OPTION_CHECK_LIVENESS) {
        if (channel->doubted && !owner().in_callback && channel->code.op == Op::kRead) admit_write(owner(), *channel);
        if (channel->reads_fail) return PHP_STREAM_OPTION_RETURN_ERR;
    }
    if (option == PHP_STREAM_OPTION_CRYPTO_API) {
        return set_up_crypto(*channel, *static_cast<php_stream_xport_crypto_param*>(parameter));
    }
    if (option == PHP_STREAM_OPTION_XPORT_API) {
        auto& call = *static_cast<php_stream_xport_param*>(parameter);
        switch (call.op) {
            case php_stream_xport_param::STREAM_XPORT_OP_BIND:
                return bind(*channel, call);
            case php_stream_xport_param::STREAM_XPORT_OP_CONNECT:
            case php_stream_xport_param::STREAM_XPORT_OP_CONNECT_ASYNC:
                return connect(*channel, call);
            case php_stream_xport_param::STREAM_XPORT_OP_ACCEPT:
                return accept(*channel, call);
            case php_stream_xport_param::STREAM_XPORT_OP_RECV:
            case php_stream_xport_param::STREAM_XPORT_OP_SEND:
                return send_or_receive(*channel, call);
            default:
                break;
        }
    }
    return channel->original->set_option(stream, option, value, parameter);
}

}  // namespace

bool is_php_socket(const php_stream* stream) {
    return stream->ops->read == php_stream_socket_ops.read ||
           (stream->ops->read != read && std::strcmp(stream->ops->label, "tcp_socket/ssl") == 0);
}

Channel* adopt_socket(php_stream* stream, const php_stream_ops* original) {
    stream->ops = original;
    Thread* thread = Thread::get();
    if (thread == nullptr) return nullptr;
    auto* channel = new (std::nothrow) Channel{*original, original, stream, stream->is_persistent != 0};
    if (channel == nullptr) return nullptr;
    channel->ops.read = read;
    channel->ops.write = write;
    channel->ops.close = close;
    channel->ops.set_option = set_option;
    stream->ops = &channel->ops;
    record(*thread, *channel, Op::kNone);
    return channel;
}

}  // namespace chime::ext
