#include "ext/io/connect.hpp"

#include <cstring>
#include <string_view>

#include "ext/engine/host.hpp"
#include "ext/io/blocked.hpp"
#include "ext/io/sockets.hpp"

namespace chime::ext {
namespace {

constexpr int kDone = PHP_STREAM_OPTION_RETURN_OK;

int forward(Channel& channel, php_stream_xport_param& call) {
    return channel.original->set_option(channel.stream, PHP_STREAM_OPTION_XPORT_API, 0, &call);
}

int forward(Channel& channel, php_stream_xport_crypto_param& call) {
    return channel.original->set_option(channel.stream, PHP_STREAM_OPTION_CRYPTO_API, 0, &call);
}

int forward_undisguised(Channel& channel, php_stream_xport_param& call) {
    volatile int result = 0;
    channel.undisguised([&] { result = forward(channel, call); });
    return result;
}

void report(php_stream_xport_param& call, int error) {
    call.outputs.returncode = -1;
    call.outputs.error_code = error;
    if (call.outputs.error_text != nullptr) zend_string_release(call.outputs.error_text);
    call.outputs.error_text = call.want_errortext ? php_socket_error_str(error) : nullptr;
}

// Connects to one numeric address, by starting PHP's asynchronous connect and waiting for it.
// False if there is no point in trying another address.
bool connect_to(Thread& thread, Channel& channel, php_stream_xport_param& call, zend_string* address, Nanos until) {
    php_stream_xport_param start = call;
    start.op = php_stream_xport_param::STREAM_XPORT_OP_CONNECT_ASYNC;
    start.inputs.name = ZSTR_VAL(address);
    start.inputs.namelen = ZSTR_LEN(address);
    forward(channel, start);
    call.outputs = start.outputs;
    if (call.outputs.returncode < 0) return true;

    php_socket_t& descriptor = channel.socket().socket;
    Blocked blocked(thread, channel.stream, Blocked::kOther);
    const Waited waited = blocked.wait_for(descriptor, POLLOUT, until);
    int error = waited == Waited::kElapsed ? kSocketTimedOut : EINTR;
    socklen_t size = sizeof error;
    if (waited == Waited::kReady) getsockopt(descriptor, SOL_SOCKET, SO_ERROR, reinterpret_cast<char*>(&error), &size);
    if (error != 0) {
        closesocket(std::exchange(descriptor, SOCK_ERR));
        report(call, error);
        return waited == Waited::kReady;
    }
    php_set_sock_blocking(descriptor, true);
    call.outputs.returncode = 0;
    call.outputs.error_code = 0;
    return false;
}

// Tries each of the host's addresses in turn, as PHP does. The name lookup cannot be cut.
void connect_to_host(Thread& thread, Channel& channel, php_stream_xport_param& call, std::string_view host, int port) {
    char* name = estrndup(host.data(), host.size());
    sockaddr** addresses = nullptr;
    call.outputs.returncode = -1;
    const int count = php_network_getaddresses(name, SOCK_STREAM, &addresses,
                                               call.want_errortext ? &call.outputs.error_text : nullptr);
    efree(name);
    const Nanos until = deadline_after(call.inputs.timeout);
    bool go_on = true;
    for (int i = 0; i < count && go_on; ++i) {
        const bool ipv6 = addresses[i]->sa_family == AF_INET6;
        char numeric[NI_MAXHOST];
        if (getnameinfo(addresses[i], ipv6 ? sizeof(sockaddr_in6) : sizeof(sockaddr_in), numeric, sizeof numeric,
                        nullptr, 0, NI_NUMERICHOST) != 0) {
            continue;
        }
        zend_string* address = zend_strpprintf(0, ipv6 ? "[%s]:%d" : "%s:%d", numeric, port);
        if (call.outputs.error_text != nullptr) zend_string_release(std::exchange(call.outputs.error_text, nullptr));
        go_on = connect_to(thread, channel, call, address, until);
        zend_string_release(address);
    }
    if (count > 0) php_network_freeaddresses(addresses);
}

// Splits "host:port" or "[host]:port". False for anything else, which is PHP's to report.
bool split(std::string_view name, std::string_view& host, int& port) {
    const bool bracketed = name.starts_with('[');
    const std::size_t end = name.find(bracketed ? "]:" : ":");
    if (end == std::string_view::npos || end + 1 == name.size() || name.find('\0') != std::string_view::npos)
        return false;
    host = bracketed ? name.substr(1, end - 1) : name.substr(0, end);
    port = static_cast<int>(ZEND_STRTOL(name.data() + end + (bracketed ? 2 : 1), nullptr, 10));
    return true;
}

void shake_hands(Thread& thread, Channel& channel, php_stream_xport_crypto_param& call) {
    // PHP does not say which way a handshake is waiting. It is nearly always to read, and a write is tried in a while.
    constexpr Nanos kWriteRetry = 20 * kMillisecond;
    const timeval& timeout = channel.client ? channel.connect_timeout : channel.socket().timeout;
    const Nanos until = timeout.tv_sec == 0 && timeout.tv_usec == 0 ? kNever : deadline_after(&timeout);
    Blocked blocked(thread, channel.stream, Blocked::kOther);
    for (;;) {
        without_blocking(channel, [&] { return forward(channel, call); });
        if (call.outputs.returncode != 0) return;
        call.outputs.returncode = -1;
        const Nanos now = platform::monotonic_now();
        if (now >= until) return php_error_docref(nullptr, E_WARNING, "SSL: Handshake timed out");
        const Waited waited = blocked.wait_for(channel.socket().socket, POLLIN, std::min(until, now + kWriteRetry));
        if (waited != Waited::kReady && waited != Waited::kElapsed) {
            channel.reads_fail = channel.writes_fail = true;
            return;
        }
    }
}

}  // namespace

int bind(Channel& channel, php_stream_xport_param& call) {
    channel.bound = true;
    return forward_undisguised(channel, call);
}

int connect(Channel& channel, php_stream_xport_param& call) {
    // Only TCP waits to connect, and PHP takes ops that it does not know for TCP's.
    if (!std::string_view(channel.ops.label).starts_with("tcp_socket")) return forward_undisguised(channel, call);
    Thread* thread = attentive_thread();
    std::string_view host;
    int port = 0;
    if (thread == nullptr || call.op != php_stream_xport_param::STREAM_XPORT_OP_CONNECT ||
        !split({call.inputs.name, call.inputs.namelen}, host, port)) {
        return forward(channel, call);
    }
    // A tls:// stream starts its handshake as soon as its connect has started, which is put off until that is done.
    auto method = static_cast<php_stream_xport_crypt_method_t>(0);
    channel.deferred_crypto = &method;
    with_cleanup([&] { connect_to_host(*thread, channel, call, host, port); },
                 [&] { channel.deferred_crypto = nullptr; });
    if (call.outputs.returncode == 0 && method != 0 &&
        (php_stream_xport_crypto_setup(channel.stream, method, nullptr) < 0 ||
         php_stream_xport_crypto_enable(channel.stream, 1) < 0)) {
        php_error_docref(nullptr, E_WARNING, "Failed to enable crypto");
        call.outputs.returncode = -1;
    }
    return kDone;
}

int accept(Channel& server, php_stream_xport_param& call) {
    timeval* const timeout = call.inputs.timeout;
    timeval no_time{};
    Thread* thread = attentive_thread();
    const Nanos until = thread != nullptr ? deadline_after(timeout) : kNever;
    for (;;) {
        Waited waited = Waited::kElapsed;
        if (thread != nullptr) {
            pollfd polled{server.socket().socket, POLLIN, 0};
            waited = Blocked(*thread, server.stream, Blocked::kOther).wait({Wait::kIo, until, {&polled, 1}});
            if (waited != Waited::kReady && waited != Waited::kElapsed) {
                report(call, EINTR);
                return kDone;
            }
            call.inputs.timeout = &no_time;
        }
        forward(server, call);
        call.inputs.timeout = timeout;
        // Another process may have taken the connection.
        if (waited != Waited::kReady || call.outputs.error_code != kSocketTimedOut) break;
        if (call.outputs.error_text != nullptr) zend_string_release(std::exchange(call.outputs.error_text, nullptr));
    }
    php_stream* client = call.outputs.client;
    if (client != nullptr && client->ops == &server.ops) adopt_socket(client, server.original);
    return kDone;
}

int set_up_crypto(Channel& channel, php_stream_xport_crypto_param& call) {
    const bool setup = call.op == php_stream_xport_crypto_param::STREAM_XPORT_CRYPTO_OP_SETUP;
    if (channel.deferred_crypto != nullptr) {
        if (setup) *channel.deferred_crypto = call.inputs.method;
        call.outputs.returncode = 0;
        return kDone;
    }
    volatile int result = kDone;
    if (setup) {
        channel.client = (call.inputs.method & 1) != 0;
        php_stream* session = call.inputs.session;
        if (session == nullptr || session->ops->set_option != channel.ops.set_option) return forward(channel, call);
        Channel::of(session).undisguised([&] { result = forward(channel, call); });
        return result;
    }
    Thread* thread = call.inputs.activate != 0 && channel.socket().is_blocked ? attentive_thread() : nullptr;
    if (thread != nullptr && !channel.encrypted && std::strcmp(channel.ops.label, "tcp_socket/ssl") == 0) {
        shake_hands(*thread, channel, call);
    } else {
        result = forward(channel, call);
    }
    if (result == kDone)
        channel.encrypted = call.inputs.activate != 0 && (channel.encrypted || call.outputs.returncode > 0);
    return result;
}

}  // namespace chime::ext
